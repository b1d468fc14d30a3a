# SPDX-License-Identifier: MIT
"""Programs in namespaces and containers, recorded by an ordinary user."""

import os
import socket
import struct
import time
from pathlib import Path

import pytest

from reach.conftest import AS_NOBODY
from support import build
from support.recording import Recording

pytestmark = pytest.mark.usefixtures("namespaces")

HOST = ["bwrap", "--unshare-user", "--dev-bind", "/", "/"]
CLOSE_DESCRIPTORS = ["/usr/bin/python3", "-c",
                     "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"]


def container(user, *options):
    """Has only the system and the game, with /tmp, /run, /dev/shm and /proc of its own."""
    system = [word for name in ("usr", "etc", "bin", "lib", "lib64", "sys")
              for word in ("--ro-bind-try", f"/{name}", f"/{name}")]
    return [*CLOSE_DESCRIPTORS, "bwrap", *system, "--proc", "/proc", "--dev", "/dev",
            "--dir", "/tmp", "--dir", "/run", "--chdir", "/", *share(user.game), *options]


def share(path):
    return ["--ro-bind", path, path]


def steam(user, *options):
    return container(user, *options)


def flatpak(user, *options):
    """An application with no permissions. Flatpak also removes LD_AUDIT."""
    return container(user, "--unshare-user", "--disable-userns", "--unshare-pid", "--unshare-ipc",
                     "--unshare-net", "--unsetenv", "LD_AUDIT", *options)


def pass_audit(user):
    return ["--setenv", "LD_AUDIT", user.product / "libglperfmon-audit.so"]


SANDBOXES = {
    "user": lambda user: HOST,
    "pid": lambda user: [*HOST, "--unshare-pid", "--proc", "/proc"],
    "all": lambda user: [*HOST, "--unshare-all", "--proc", "/proc", "--uid", "7", "--new-session"],
    "nested": lambda user: [*HOST, "--unshare-net", *HOST, "--unshare-all", "--proc", "/proc"],
    "steam": lambda user: steam(user, *share(user.product)),
    "flatpak": lambda user: flatpak(user, *share(user.product), *pass_audit(user)),
}


@pytest.mark.parametrize("name", SANDBOXES)
def test_every_frame_is_recorded(user, name):
    recording = user.record(*SANDBOXES[name](user), user.game, 30)

    assert len(recording.frames("frame")) == 30 and None not in recording.frames("minor-faults")
    assert recording.stderr.count("\n") == 1 and os.listdir(user.home) == [user.db.name]


def test_a_process_with_fewer_capabilities(user):
    user.prefix = [*user.prefix, "unshare", "--map-root-user"]
    recording = user.record("setpriv", "--bounding-set=-all", user.game, 30)
    assert len(recording.frames("frame")) == 30


def test_a_container_that_hides_our_libraries_is_told_what_to_share(user):
    said = user.record(*steam(user), user.game, 1, "pause").stderr
    assert f"nothing was counted: game cannot load our libraries: share {user.product} " in said


def test_a_container_that_drops_our_variable_is_told_what_to_pass(user):
    said = user.record(*flatpak(user, *share(user.product)), user.game, 1, "pause").stderr
    assert f"game was started without LD_AUDIT: pass on LD_AUDIT='{pass_audit(user)[2]}'" in said


def test_a_game_out_of_reach_is_mentioned_even_if_its_launcher_was_counted(user):
    said = user.record(user.game, 1, "fork", "exec", *steam(user), user.game, 1, "pause",
                       "pause").stderr
    assert "not everything was counted: game cannot load our libraries" in said


def wait_for_pids(db, count):
    deadline = time.monotonic() + 60
    while len(pids := Recording(db).column("SELECT pid FROM processes ORDER BY id")) < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return pids


def test_pids_are_those_that_the_command_sees_even_after_a_fork(user):
    with user.start(*SANDBOXES["flatpak"](user), user.game, 2, "fork", 2, "tell",
                    "listen") as process:
        process.stdout.readline()
        parent, child = wait_for_pids(user.db, 2)

        assert Path(f"/proc/{parent}/comm").read_text() == "game\n"
        assert f"PPid:\t{parent}\n" in Path(f"/proc/{child}/status").read_text()
        process.communicate()


def session_of(user):
    return user.start("sh", "-c", "echo $GLPERFMON_SESSION; cat")


def test_the_socket_wants_the_secret_and_goes_with_a_killed_command(user):
    user.prefix = []
    with session_of(user) as process, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as asker:
        _, _, name, secret, _ = process.stdout.readline().split(":")
        asker.bind("")
        asker.connect(f"\0glperfmon-{name}")
        for guess in 0, int(secret, 16) ^ 1, int(secret, 16):
            asker.send(struct.pack("Q", guess))
        answer, [memory], *_ = socket.recv_fds(asker, 8, 1)
        os.close(memory)

        assert answer == struct.pack("Q", os.getpid())
        with pytest.raises(BlockingIOError):
            asker.recv(8, socket.MSG_DONTWAIT)
        process.kill()
        process.communicate()

    assert name not in Path("/proc/net/unix").read_text()
    assert all(name.startswith(user.db.name) for name in os.listdir(user.home))


def test_another_user_is_refused_even_with_the_secret(user):
    if os.getuid() != 0:
        pytest.skip("missing extra: a second user")
    user.prefix = []
    recording = user.record(*AS_NOBODY, user.game, 5)
    assert recording.frames("frame") == [] and "used GL as another user" in recording.stderr


PAGE = """<canvas></canvas><script>
const gl = document.querySelector("canvas").getContext("webgl");
let left = 60;
(function draw() {
  gl.clearColor(left / 60, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  left-- ? requestAnimationFrame(draw) : close();
})();
</script>"""


@pytest.mark.parametrize("as_root", [False, True])
def test_chromium(user, as_root):
    """Without driver threads, the GPU process turns its seccomp filter on."""
    (user.home / "page.html").write_text(PAGE)
    if as_root:
        user.prefix = [] if user.prefix else ["unshare", "--map-root-user"]
    recording = user.record(
        "chromium", "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist", "--no-first-run",
        "--disable-background-networking", "--disable-component-update", "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--window-size=200,200",
        f"--app=file://{user.home}/page.html", *["--no-sandbox"] * as_root,
        env={"DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"})

    assert "seccomp-bpf failure" not in recording.stderr
    assert "GPU process exited unexpectedly" not in recording.stderr
    assert len(recording.frames("frame")) >= 20 and recording.frames("thread-time")[-1] > 0
    assert (None in recording.frames("minor-faults")) != as_root


if build.is_sanitized():
    # Chromium's allocator and AddressSanitizer's cannot share a process.
    del test_chromium
