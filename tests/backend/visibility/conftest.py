from tests.support.line_fixtures import club, open_club

__all__ = ["club", "open_club"]
