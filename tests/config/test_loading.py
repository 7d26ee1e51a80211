import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sshgame.backend.lobby.offered_games import check_games_and_clocks
from sshgame.config import Limits, Settings, SettingsError, load_settings
from sshgame.config.loading import LARGEST_FILE, VARIABLES

TEXT = 'name = "Café Ahoy"\nport = 2022\ngames = ["salvo"]\n\n[limits]\nchat_length = 80\n'
MEANT = Settings(name="Café Ahoy", port=2022, games=("salvo",), limits=Limits(chat_length=80))


@pytest.fixture
def load(tmp_path):
    def load(content, flags=None, **environ):
        file = tmp_path / "sshgame.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check_games_and_clocks(load_settings(file, flags, environ))

    return load


def test_with_nothing_given_the_defaults_apply():
    assert load_settings(None, {"port": None}, {"HOME": "/", "SSHGAME_PORT": " "}) == Settings()


def test_a_flag_beats_a_variable_which_beats_the_file(load):
    assert load(TEXT, {"port": 0}, SSHGAME_PORT="2").port == 0
    assert load(TEXT, {"port": None}, SSHGAME_PORT="2").port == 2
    limits = load(TEXT, SSHGAME_LIMITS_CONNECTIONS="7").limits
    assert limits == Limits(connections=7, chat_length=80)


def test_a_variable_may_name_the_file(tmp_path):
    (file := tmp_path / "a.toml").write_text("port = 5")
    assert load_settings(None, {}, {"SSHGAME_CONFIG": str(file)}).port == 5


def test_variables_of_every_type(load):
    assert load(
        "",
        SSHGAME_GUESTS=" No\r",
        SSHGAME_GAMES="Salvo, flagship",
        SSHGAME_CLOCKS='["5+3", "3D"]',
        SSHGAME_COMPUTER_CORES="0.5",
        SSHGAME_LOG_FORMAT="JSON",
        SSHGAME_NAME="1805",
        SSHGAME_LIMITS__EXEMPT_ADDRESSES="192.0.2.7",
    ) == Settings(
        guests=False,
        games=("salvo", "flagship"),
        clocks=("5+3", "3d"),
        computer_cores=0.5,
        log_format="json",
        name="1805",
        limits=Limits(exempt_addresses=("192.0.2.7/32",)),
    )


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        codecs.BOM_UTF16_LE + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("utf-16-le"),
        TEXT.rstrip().encode(),
        TEXT.replace("é", "e\u0301").encode(),
        TEXT.replace("\n", " \t\n  ").replace('"salvo"', '" Salvo ", "salvo"').encode(),
        TEXT.replace("port", "Port").replace("limits", " LIMITS ").replace("_", "-").encode(),
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == MEANT


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("prot = 1", "prot is not a setting. Did you mean port?"),
        ("[limits]\nconections = 1", "Did you mean connections?"),
        ("connections = 1", "Did you mean connections, under [limits]?"),
        ("[limits]\nport = 1", "Did you mean port, above any [heading]?"),
        ("[limit]\nconnections = 1", "limit.connections is not a setting"),
        ("port = 1\nPORT = 2", "port is set twice"),
        ('port = "22"', "port must be a whole number from 0 to 65535, not '22'."),
        ("port = 65536", "port must be a whole number"),
        ("port = true", "port must be a whole number"),
        ("guests = 1", "guests must be true or false"),
        ("computer_cores = nan", "computer_cores must be a number above 0 and up to 256"),
        ('log_format = "xml"', 'must be "json" or "text"'),
        ('name = " "', "name must be text of 1 to 40 characters"),
        ("games = []", "games must be a list of one or more"),
        ('games = ["salva"]', "'salva' is not a game. Did you mean salvo?"),
        ('clocks = ["5m"]', "'5m' is not a clock"),
        ('public_host = "a.example:22"', "with no port"),
        ('public_host = "a.example; reboot"', "public_host must be one host name"),
        ('authorized_keys = "a\\u0000b"', "authorized_keys must be one line of text"),
        ('[limits]\nexempt_addresses = ["office"]', "a list of addresses or networks"),
        ("\nname = “Ahoy”", "sshgame.toml is not valid TOML: Invalid value (at line 2, column 8)"),
        ("\nguests = False", "line 2"),
        ("\r\n\r\nname =", "line 3"),
        pytest.param("a = " + "[" * 5000, "too deeply", id="deep"),
        pytest.param("port = " + "9" * 5000, "not valid TOML", id="long"),
        pytest.param("port = 0x" + "9" * 5000, "port must be", id="long hex"),
        (b"\n" + TEXT.encode("cp1252"), "sshgame.toml: Line 2: This is not UTF-8"),
        (b"{\\rtf1\\ansi port = 1}", "line 1"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_with_the_cause(load, content, said):
    with pytest.raises(SettingsError) as refusal:
        load(content)
    assert said in str(refusal.value)
    assert str(refusal.value).isprintable()


def test_the_size_limit(load):
    assert load("#" * LARGEST_FILE) == Settings()
    with pytest.raises(SettingsError, match="over 1 MB"):
        load("#" * (LARGEST_FILE + 1))


def test_bad_variables_flags_and_paths_are_named(load, tmp_path):
    with pytest.raises(SettingsError, match=r"SSHGAME_PROT .* Did you mean SSHGAME_PORT"):
        load("", SSHGAME_PROT="1")
    with pytest.raises(SettingsError, match="SSHGAME_GUESTS must be true or false, not 'maybe'"):
        load("", SSHGAME_GUESTS="maybe")
    with pytest.raises(SettingsError, match="--workers must be a whole number from 1"):
        load("", {"workers": 0})
    with pytest.raises(SettingsError, match=r"absent\.toml: No such file"):
        load_settings(tmp_path / "absent.toml", {}, {})


def test_an_error_never_quotes_the_database_url(load):
    with pytest.raises(SettingsError, match="database must be") as refusal:
        load('database = ["postgresql://game:sesame@db/game"]')
    assert "sesame" not in str(refusal.value)


def test_paths_are_relative_to_the_file(load, tmp_path):
    assert load('authorized_keys = "crew"').authorized_keys == str(tmp_path / "crew")


@given(st.sampled_from(sorted(VARIABLES)), st.text() | st.text("0123456789.,:/[]+-einfa "))
def test_any_variable_gives_settings_or_one_line(variable, text):
    try:
        assert isinstance(load_settings(None, {}, {variable: text}), Settings)
    except SettingsError as error:
        assert str(error).startswith(f"{variable} must be")
        assert str(error).isprintable()
