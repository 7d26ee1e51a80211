import pytest

from sshgame.config import SettingsError
from sshgame.gateway.policy import read_key_list
from tests.support.openssh import asyncssh


def public(algorithm="ssh-ed25519", **options):
    key = asyncssh.generate_private_key(algorithm, **options)
    return key.export_public_key().decode().strip(), key.get_fingerprint()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_list_as_people_write_it(tmp_path, encoding, newline):
    forms = [
        "{}",
        "  {}\tZoë's laptop ",
        "restrict,pty {} ssh-rsa AAAA",
        'command="echo \\"a b\\", from=x ssh-rsa AAAA",no-pty {}',
    ]
    keys = [public() for _ in forms]
    good = [form.format(line) for form, (line, _) in zip(forms, keys, strict=True)]
    lines = [*good, "", f"  # {public()[0]}", public()[0][:-9], "hello"]
    lines += [public("ssh-rsa", key_size=1024)[0], f'from="192.0.2.1" {public()[0]}']
    lines += [f"cert-authority {public()[0]}"]
    (tmp_path / "list").write_bytes(newline.join(lines).encode(encoding))
    fingerprints, faults = read_key_list(tmp_path / "list")
    assert fingerprints == {fingerprint for _, fingerprint in keys}
    assert faults == {
        7: "not a public key",
        8: "not a public key",
        9: "the key is too weak",
        10: "the option from is not supported",
        11: "the option cert-authority is not supported",
    }


def test_a_missing_list_is_not_an_open_door(tmp_path):
    with pytest.raises(SettingsError, match=r"Cannot read the key list .*: No such file"):
        read_key_list(tmp_path / "missing")
