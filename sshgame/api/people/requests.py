"""What a client sends about who is here, and the lobby's talk."""

from sshgame.api.requests import BaseRequest


class Who(BaseRequest, frozen=True):
    pass


class Find(BaseRequest, frozen=True):
    name: str | None = None


class Follow(BaseRequest, frozen=True):
    name: str


class Unfollow(BaseRequest, frozen=True):
    name: str


class Visibility(BaseRequest, frozen=True):
    invisible: bool


class Rename(BaseRequest, frozen=True):
    name: str


class Talk(BaseRequest, frozen=True):
    listen: bool | None = None


class Say(BaseRequest, frozen=True):
    text: str


PeopleRequest = Who | Find | Follow | Unfollow | Visibility | Rename | Talk | Say
