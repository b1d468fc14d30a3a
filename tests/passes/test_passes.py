# SPDX-License-Identifier: MIT
"""Automatic passes, programs and draws: their names and counts."""

import ctypes as c
import json
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import build, scene
from support.client import call
from support.gl import array, gl
from support.recording import record, recorder
from support.scene import debug_group

from passes import scenes
from passes.scenes import attach, by_name, label, make_program, make_target, make_texture, report
from report.synthetic import edit

pytestmark = pytest.mark.timed

ALWAYS = ["--probes", "always"]


def counts(rows):
    return {name: (row["draws"], row["vertices"]) for name, row in by_name(rows).items()}


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_a_short_run_has_every_pass_and_program_with_exact_counts(tmp_path_factory, seed):
    db, passes = tmp_path_factory.mktemp("scene") / "test.db", scenes.plan(seed)
    record(db, scenes.play, passes, 12)
    result = report(db)
    programs = [program for *_, draws in passes for program, _ in draws]

    assert counts(result["passes"]) == {name: (len(draws), 3 * len(draws))
                                        for name, _, draws in passes}
    assert counts(result["programs"]) == {name: (programs.count(name), 3 * programs.count(name))
                                          for name in programs}
    for name, _, draws in passes:
        assert by_name(result["passes"])[name]["fragments"] == pytest.approx(
            sum(side * side for _, side in draws), rel=0.2)
    assert result["programs"][0].keys() == result["passes"][0].keys()


def draw_to_many_kinds_of_target(api):
    context = scenes.start(api)
    messages = gl.collect_debug_messages()
    shadows, both, chain, labelled = (gl.gen(gl.GenFramebuffers) for _ in range(4))

    gl.BindFramebuffer(gl.FRAMEBUFFER, shadows)
    attach(make_texture(64, 32, "DEPTH_COMPONENT32F"), "DEPTH_ATTACHMENT")
    gl.BindFramebuffer(gl.FRAMEBUFFER, both)
    gl.BindRenderbuffer(gl.RENDERBUFFER, renderbuffer := gl.gen(gl.GenRenderbuffers))
    gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA16F, 16, 8)
    gl.BindRenderbuffer(gl.RENDERBUFFER, 0)
    gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer)
    attach(make_texture(16, 8, "R11F_G11F_B10F"), "COLOR_ATTACHMENT1")
    gl.BindFramebuffer(gl.FRAMEBUFFER, labelled)
    attach(label(gl.TEXTURE, make_texture(8, 8), "reflection"))
    levels = make_texture(32, 32, "R8", levels=2)

    for _ in range(5):
        for framebuffer in shadows, both, labelled:
            gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
            gl.Clear(gl.COLOR_BUFFER_BIT)
            scene.draw()
        gl.BindFramebuffer(gl.FRAMEBUFFER, chain)
        for level in 0, 1:
            attach(levels, level=level)
            scene.draw()
        gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
        gl.BlitFramebuffer(0, 0, 4, 4, 0, 0, 4, 4, gl.COLOR_BUFFER_BIT, gl.NEAREST)
        context.swap()

    assert gl.GetError() == gl.NO_ERROR and not [m for m in messages if m[1] == gl.DEBUG_TYPE_ERROR]
    assert [gl.get(gl.GetIntegerv, name)
            for name in (gl.TEXTURE_BINDING_2D, gl.RENDERBUFFER_BINDING)] == [0, 0]


@pytest.mark.parametrize("api", ["core", "es3"])
def test_a_pass_is_named_by_its_label_or_by_id_size_and_formats(db, api):
    record(db, draw_to_many_kinds_of_target, api)

    assert {name: row["draws"] for name, row in by_name(report(db)["passes"]).items()} == {
        "framebuffer 1 64x32 D32F": 1, "framebuffer 2 16x8 RGBA16F R11G11B10F": 1, "reflection": 1,
        "framebuffer 3 32x32 R8": 1, "framebuffer 3 16x16 R8": 1, "window": 0}


def mix_groups_and_dispatches():
    context = scenes.start()
    plain = gl.get(gl.GetIntegerv, gl.CURRENT_PROGRAM)
    compute = gl.program({gl.COMPUTE_SHADER: "#version 430\nlayout(local_size_x = 1) in;"
                                             "void main() {}"})
    label(gl.PROGRAM, compute, "cull")
    with debug_group(b"level"):
        for _ in range(9):
            scene.draw(1)
            with debug_group(b"hud"):
                scene.draw(2)
            scene.draw(4)
            gl.UseProgram(compute)
            gl.DispatchCompute(1, 1, 1)
            gl.UseProgram(plain)
            scene.draw(8)
            context.swap()


def test_groups_and_dispatches_cut_passes_and_a_group_that_spans_frames_does_not_hide_them(db):
    recording = record(db, mix_groups_and_dispatches)

    assert recording.rows("SELECT name, vertices FROM passes WHERE frame = 3") == [
        ("window", 3), ("hud", 6), ("window", 12), ("compute cull", 0), ("window", 24)]
    assert recording.column("SELECT frame FROM passes WHERE name = 'hud'") == list(range(9))


def use_programs(padding, source_of_big):
    context = scenes.start()
    for _ in range(padding):
        gl.CreateProgram()
    big = gl.program({gl.FRAGMENT_SHADER: scenes.fragment_shader(1) + "\n" + source_of_big * 9000,
                      gl.VERTEX_SHADER: scenes.VERTEX_SHADER})
    programs = [make_program(2), make_program(2), label(gl.PROGRAM, make_program(3), "water"), big]

    stages = [gl.CreateShaderProgramv(kind, 1, array(c.c_char_p, [source.encode()]))
              for kind, source in [(gl.VERTEX_SHADER, scenes.VERTEX_SHADER),
                                   (gl.FRAGMENT_SHADER, scenes.fragment_shader(4))]]
    gl.BindProgramPipeline(pipeline := gl.gen(gl.GenProgramPipelines))
    gl.UseProgramStages(pipeline, gl.VERTEX_SHADER_BIT, label(gl.PROGRAM, stages[0], "vs"))
    gl.UseProgramStages(pipeline, gl.FRAGMENT_SHADER_BIT, label(gl.PROGRAM, stages[1], "fs"))
    for _ in range(5):
        for program in *programs, 0:
            gl.UseProgram(program)
            scene.draw()
        context.swap()


def test_programs_keep_their_names_between_runs_and_their_source_is_printed(db, tmp_path):
    recording = record(db, use_programs, 0, "// é\x1b[2J\n")
    programs = counts(report(db)["programs"])
    record(tmp_path / "again.db", use_programs, 7, "// é\x1b[2J\n")
    [shared], [big] = ([name for name, count in programs.items()
                        if re.fullmatch("[0-9a-f]{12}", name) and count[0] == draws]
                       for draws in (2, 1))

    def source(name, **options):
        return build.glperfmon("report", db, "--program", name, **options)

    assert programs.keys() == {shared, big, "water", "vs+fs"}
    assert counts(report(tmp_path / "again.db")["programs"]) == programs
    assert source("water").stdout == (f"// vertex shader\n{scenes.VERTEX_SHADER}\n"
                                      f"// fragment shader\n{scenes.fragment_shader(3)}\n")
    assert source(big).stdout.endswith("}\n" + "// é?[2J\n" * 9000)
    assert scenes.fragment_shader(4) in source("vs+fs").stdout
    assert report(db, "--program", shared.upper())["sources"][0]["hash"] == shared
    assert "no program named 'lava'" in source("lava", status=None).stderr
    assert recording.column("SELECT count(*) - count(DISTINCT source) FROM program_sources") == [0]


def hide_a_large_draw(index, frames):
    context = scenes.start()
    label(gl.FRAMEBUFFER, make_target(512), "world")
    gl.UseProgram(label(gl.PROGRAM, make_program(8), "terrain"))
    for _ in range(frames):
        for draw in range(100):
            scene.draw(2, 512, 512) if draw == index else scene.draw()
        context.swap()


@pytest.mark.parametrize("index, frames, options", [(41, 30, []), (90, 14, ALWAYS)])
def test_the_costliest_draw_is_found_among_others_of_its_program(db, index, frames, options):
    record(db, hide_a_large_draw, index, frames, options=options)
    first = report(db, "--draws")["draws"][0]

    assert [first[key] for key in ("pass", "program", "draw", "vertices")] == [
        "world", "terrain", index, 6]
    assert first["fragments"] == pytest.approx(2 * 512 * 512, rel=0.1)
    assert re.search(rf" {index}  terrain +world\n",
                     build.glperfmon("report", db, "--draws").stdout)
    assert counts(report(db)["passes"]) == {"world": (100, 303)}


def grow_shadows(frames, slow_frames, steps=8):
    context = scenes.start(platform="glx")
    shadows = label(gl.FRAMEBUFFER, make_target(1024), "shadows")
    gl.UseProgram(make_program(steps))
    for frame in range(frames):
        gl.BindFramebuffer(gl.FRAMEBUFFER, shadows)
        scene.draw(*((4, 1024, 1024) if frame in slow_frames else (1, 64, 64)))
        gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
        scene.draw()
        context.swap()


def test_a_slow_frame_keeps_its_passes_which_leave_the_means_alone(db):
    recording = record(db, grow_shadows, 30, [9])

    assert recording.rows("SELECT name, vertices, fragments > 4e6 FROM passes WHERE frame = 9") == [
        ("shadows", 12, 1), ("window", 3, 0)]
    assert counts(report(db)["passes"])["shadows"] == (1, 3)


def test_a_hitch_of_the_renderer_in_a_probe_frame_is_still_a_stutter(db):
    recording = record(db, grow_shadows, 30, [6])
    causes = {stutter["frame"]: stutter["cause"] for stutter in report(db)["stutters"]}

    assert 6 in recording.column("SELECT frame FROM frames WHERE probe")
    assert causes.get(6) == "swap"


def switch_programs(frames, draws):
    context = scenes.start(platform="glx")
    programs = [make_program(1), make_program(2)]
    for _ in range(frames):
        for draw in range(draws):
            gl.UseProgram(programs[draw % 2])
            scene.draw()
        context.swap()


def test_costly_probes_are_rare_and_their_time_is_set_apart(db):
    recording = record(db, switch_programs, 150, 200)
    ratios = recording.column("""SELECT 1.0 * (p.duration - p.probe) / before.duration
        FROM frames p JOIN frames before ON before.frame = p.frame - 1 WHERE p.probe""")

    assert 3 <= len(ratios) <= 12 and min(ratios) < 1.5


@pytest.mark.parametrize("options", [["--probes", "off"], ["-e", "draw-calls"]])
def test_nothing_is_probed_unless_it_is_wanted(db, options):
    recording = record(db, grow_shadows, 8, [], options=options)

    assert recording.column("SELECT count(*) FROM passes UNION ALL SELECT count(*) FROM segments"
                            " UNION ALL SELECT count(probe) FROM frames") == [0, 0, 0]
    assert "Passes      unknown" in build.glperfmon("report", db).stdout
    assert report(db, "--draws") == {"timed": 0, "draws": []}


def change_half_way():
    context = scenes.start()
    for frame in range(200):
        scene.draw(1 if frame < 100 else 9)
        context.swap()


def test_probes_stand_for_the_frames_around_them_and_follow_a_range(db):
    record(db, change_half_way, options=ALWAYS)
    edit(db, "DELETE FROM probes WHERE frame > 100 AND frame % 20 != 0")

    assert counts(report(db)["passes"])["window"] == (1, pytest.approx(15, abs=0.1))
    assert counts(report(db, "--from", "f120")["passes"])["window"] == (1, 27)


def play_a_short_heavy_scene():
    context = scenes.start()
    light, heavy = (label(gl.FRAMEBUFFER, make_target(16), name) for name in ("light", "heavy"))
    for frame in range(1040):
        gl.BindFramebuffer(gl.FRAMEBUFFER, heavy if frame >= 1000 else light)
        scene.draw()
        time.sleep(0.03 if frame >= 1000 else 0)
        context.swap()


def test_a_short_scene_late_in_the_run_is_probed_and_weighs_as_its_frames(db):
    record(db, play_a_short_heavy_scene)
    assert 1039 * by_name(report(db)["passes"])["heavy"]["draws"] == pytest.approx(40, abs=12)


def test_diff_matches_automatic_passes(db, tmp_path):
    for path, draws in (tmp_path / "base.db", 1), (db, 2):
        record(path, scenes.play, [("pass 0", 64, [("program 1", 8)] * draws)], 8)
    result = build.glperfmon("diff", tmp_path / "base.db", db, "--json")
    [change] = json.loads(result.stdout)["passes"]

    assert (change["name"], change["draws"]["change_percent"]) == ("pass 0", 100)


def draw_the_old_way():
    context = scenes.start("compat")
    gl.UseProgram(0)
    gl.Disable(gl.SCISSOR_TEST)
    target = make_target(16)
    gl.NewList(1, gl.COMPILE_AND_EXECUTE)
    gl.Rectf(-1, -1, 1, 1)
    gl.EndList()
    for _ in range(4):
        gl.BindFramebuffer(gl.FRAMEBUFFER, target)
        gl.BeginQuery(gl.FRAGMENT_SHADER_INVOCATIONS, query := gl.gen(gl.GenQueries))
        gl.Begin(gl.POINTS)
        gl.Vertex2f(-0.999, -0.999)
        gl.End()
        gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
        gl.CallList(1)
        gl.EndQuery(gl.FRAGMENT_SHADER_INVOCATIONS)
        context.swap()
    return gl.get(gl.GetQueryObjectiv, query, gl.QUERY_RESULT), gl.GetError()


def test_probes_change_nothing_for_lists_immediate_mode_and_the_programs_queries(db):
    assert call(draw_the_old_way, under=recorder(db, *ALWAYS)) == call(draw_the_old_way, under=())
    assert by_name(report(db)["programs"])["(no program)"]["draws"] == 2
