# SPDX-License-Identifier: MIT
import pytest

from generator.running import generate

QUEUE = '<param name="queue" type="cl_command_queue"/>'


@pytest.mark.parametrize("functions, cause", [
    ('<function name="A" instead="a"/><function name="A" instead="b"/>', "duplicate function 'A'"),
    ('<function name="A" instead="a" bytes="1"/>', "has no attribute 'bytes'"),
    (f'<function name="A">{QUEUE}</function>', "needs the attribute 'command'"),
    (f'<function name="A" command="B" byte="1">{QUEUE}</function>', "did you mean 'bytes'"),
    ('<function name="A" command="B"/>', "needs a <param> named 'queue'"),
    (f'<function name="A" command="B" needs-event="true">{QUEUE}<return type="cl_int"/></function>',
     "named 'event'"),
    (f'<function name="A" command="B">{QUEUE}<return type="void *"/></function>', "'errcode_ret'"),
])
def test_a_fault_is_named_with_its_line(functions, cause):
    outcome = generate("opencl", f"<OpenCLAPI>\n{functions}\n</OpenCLAPI>")

    assert (outcome.status, outcome.files) == (2, {})
    assert outcome.message.startswith("1.xml:2: ") and cause in outcome.message
