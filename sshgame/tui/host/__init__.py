"""Running many Textual apps in one process, each on its own client's terminal.

`input/` turns a client's bytes into Textual's events, and `output/` turns Textual's frames into
bytes. Screens need nothing from here but `ClientApp`.
"""
