"""The system's libssh2, which is inside curl, PHP and many a script, driven through ctypes."""

import ctypes
import socket
from contextlib import ExitStack
from ctypes import c_char_p, c_int, c_long, c_size_t, c_ssize_t, c_uint, c_void_p

import pytest

from tests.support.openssh import HOST
from tests.support.server import PATIENCE

METHOD_CIPHERS, METHOD_MACS = (2, 3), (4, 5)
# Each function's result, then its parameters.
PROTOTYPES = {
    "session_init_ex": (c_void_p, c_void_p, c_void_p, c_void_p, c_void_p),
    "session_set_timeout": (None, c_void_p, c_long),
    "session_method_pref": (c_int, c_void_p, c_int, c_char_p),
    "session_handshake": (c_int, c_void_p, c_int),
    "session_free": (c_int, c_void_p),
    "userauth_publickey_fromfile_ex": (
        c_int,
        c_void_p,
        c_char_p,
        c_uint,
        c_char_p,
        c_char_p,
        c_char_p,
    ),
    "channel_open_ex": (c_void_p, c_void_p, c_char_p, c_uint, c_uint, c_uint, c_char_p, c_uint),
    "channel_process_startup": (c_int, c_void_p, c_char_p, c_uint, c_char_p, c_uint),
    "channel_write_ex": (c_ssize_t, c_void_p, c_int, c_char_p, c_size_t),
    "channel_send_eof": (c_int, c_void_p),
    "channel_read_ex": (c_ssize_t, c_void_p, c_int, c_char_p, c_size_t),
}


def load():
    try:
        library = ctypes.CDLL("libssh2.so.1")
    except OSError:
        pytest.skip("libssh2 is not installed")

    def call(name, *arguments):
        function = getattr(library, f"libssh2_{name}")
        function.restype, *function.argtypes = PROTOTYPES[name]
        return function(*arguments)

    return call


def run_libssh2(server, command, *, key, stdin):
    """Return the command's output. Later releases are held to the algorithms that 1.10 has."""
    call = load()
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_connection((HOST, server.port)))
        session = call("session_init_ex", None, None, None, None)
        stack.callback(call, "session_free", session)
        call("session_set_timeout", session, PATIENCE * 1000)
        for method in METHOD_CIPHERS:
            call("session_method_pref", session, method, b"aes128-ctr,aes192-ctr,aes256-ctr")
        for method in METHOD_MACS:
            call("session_method_pref", session, method, b"hmac-sha2-256,hmac-sha2-512,hmac-sha1")
        assert call("session_handshake", session, tcp.fileno()) == 0
        files = f"{key}.pub".encode(), bytes(key)
        assert call("userauth_publickey_fromfile_ex", session, b"play", 4, *files, b"") == 0
        channel = call("channel_open_ex", session, b"session", 7, 2**21, 2**15, None, 0)
        assert call("channel_process_startup", channel, b"exec", 4, command, len(command)) == 0
        assert call("channel_write_ex", channel, 0, stdin, len(stdin)) == len(stdin)
        call("channel_send_eof", channel)
        output, buffer = b"", ctypes.create_string_buffer(4096)
        while (size := call("channel_read_ex", channel, 0, buffer, len(buffer))) > 0:
            output += buffer.raw[:size]
    return output.decode()
