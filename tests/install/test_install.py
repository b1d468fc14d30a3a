# SPDX-License-Identifier: MIT
"""Installs from an archive, a git URL and a Debian package, and runs with nothing else left."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from support import build

NOBODY = 65534
NPM_DYGRAPHS = build.BUILD / "node_modules/dygraphs"


def tool(*command, env=None, **options):
    return build.run(*command, env={"PATH": "/usr/bin:/bin", **(env or {})}, timeout=900, **options)


@pytest.fixture
def folder():
    """One that any user can enter, with a space in its name."""
    with tempfile.TemporaryDirectory(prefix="glperfmon test ") as path:
        os.chmod(path, 0o755)
        yield Path(path)


def repository_in(folder):
    """The working tree, as it is now."""
    source = folder / "repository"
    shutil.copytree(build.SOURCE, source, ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    tool("git", "init", "-q", source)
    tool("git", "add", ".", cwd=source)
    tool("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-qm", "Test",
         cwd=source)
    return source


def install(source, prefix, *options, env=None):
    tool("meson", "setup", source / "b", source, f"--prefix={prefix}", "-Dwerror=true", *options,
         env=env)
    tool("meson", "install", "-C", source / "b")
    shutil.rmtree(source)


def assert_main_job_works(prefix, folder):
    home = folder / "home"
    home.mkdir()
    home.chmod(0o777)
    example = shutil.copy(build.BUILD / "docs/examples/monitor", folder)
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}

    def glperfmon(*arguments, **options):
        return build.run(prefix / "bin/glperfmon", *arguments, cwd=home, env={"HOME": home}, **user,
                         **options)

    assert "frames 120" in " ".join(glperfmon("record", example).stdout.split())
    assert "Frames 119" in " ".join(glperfmon("report", "glperfmon.db").stdout.split())
    return glperfmon


def test_from_a_dist_archive_with_every_feature(folder):
    repository, prefix = repository_in(folder), folder / "my prefix"
    tool("meson", "setup", repository / "build", repository)
    tool("meson", "dist", "--no-tests", "-C", repository / "build")
    [archive] = repository.glob("build/meson-dist/*.tar.xz")
    tool("tar", "-xf", archive, "--one-top-level=unpacked", cwd=folder)
    shutil.rmtree(repository)

    [source] = (folder / "unpacked").iterdir()
    install(source, prefix, "-Dauto_features=enabled", "-Dbuildtype=release",
            f"-Ddygraphs={NPM_DYGRAPHS}", env={"CC": "clang"})

    glperfmon = assert_main_job_works(prefix, folder)
    glperfmon("report", "glperfmon.db", "--html", "page.html")
    page = (folder / "home/page.html").read_text()
    assert (NPM_DYGRAPHS / "dist/dygraph.min.js").read_text()[:10_000] in page
    assert (NPM_DYGRAPHS / "LICENSE.txt").read_text() in page
    assert (prefix / "share/man/man1/glperfmon.1").exists()


def test_from_a_git_url_with_every_feature_off(folder):
    repository, prefix = repository_in(folder), folder / "my prefix"
    tool("git", "clone", "-q", repository.as_uri(), folder / "clone")
    shutil.rmtree(repository)
    install(folder / "clone", prefix, "-Dauto_features=disabled", "-Dbuildtype=debug")

    glperfmon = assert_main_job_works(prefix, folder)
    assert "built without" in glperfmon("report", "glperfmon.db", "--html", "x", status=2).stderr
    listed = glperfmon("list").stdout
    assert not any(word in listed for word in ("amdgpu-memory", "amdgpu-busy", "itt-", "cl-"))


def test_a_wrong_folder_for_dygraphs_is_refused(tmp_path):
    result = tool("meson", "setup", tmp_path, build.SOURCE, "-Ddygraphs=/nowhere", status=1)

    assert "dist/dygraph.min.js, which is not in /nowhere. Run" in result.stdout


def test_from_the_debian_packages(folder, tmp_path):
    tool("dpkg-buildpackage", "-b", "--no-sign", cwd=repository_in(tmp_path),
         env={"DEB_BUILD_OPTIONS": "noautodbgsym"})
    packages = sorted(tmp_path.glob("*.deb"))
    for package in packages:
        tool("dpkg", "-x", package, folder / "root")
    shutil.rmtree(tmp_path / "repository")

    assert [path.name.split("_")[0] for path in packages] == [
        "glperfmon", "libglperfmon-dev", "libglperfmon0"]
    assert_main_job_works(folder / "root/usr", folder)
