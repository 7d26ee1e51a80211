from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.people.people import People
from sshgame.backend.talk.talk import Talk
from tests.support.backend import until


async def test_people_and_talk_reach_another_server_unasked(cluster):
    one, other = cluster.worlds[:2]
    ada = await one.enter("ada")
    one.backend.shared(LobbyFeed).listen(lambda: None)
    bob = await other.enter("bob")
    await until(lambda: ada.use(People).count == 2)
    await bob.use(Talk).say("Hello @ada")
    await until(lambda: [line.text for line in ada.use(Talk).lines] == ["Hello @ada"])
    await until(lambda: ada.notices.mentions)
    await bob.lobby.play_computer(other.backend.match_config("salvo"), "cadet")
    await until(lambda: [person.status for person in ada.use(People).here()] == ["idle", "playing"])
    await bob.use(People).set_invisible(True)
    await until(lambda: ada.use(People).count == 1 and not ada.lobby.live_matches)
    await bob.account.delete()
    await until(lambda: not ada.use(Talk).lines)
