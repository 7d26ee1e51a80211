"""A screen that has been resized looks as it would have if opened at that size."""

import pytest

from tests.support.tui.client import Client

PAGES = ["", "?", "a", "at", "b", "c", "f", "p", "r", "s", "w"]


@pytest.mark.parametrize("keys", PAGES)
async def test_the_first_frame_after_a_resize_is_laid_out_for_the_new_size(screens, keys):
    fresh = await screens.connect("Ada", Client((40, 20)))
    resized = await screens.connect("Ada", Client((130, 46)))
    for client in (fresh, resized):
        await screens.press(client, *keys)
    await resized.resize(40, 20)
    assert resized.text == fresh.text
    assert resized.cells == fresh.cells
