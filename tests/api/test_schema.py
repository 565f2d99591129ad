"""The API against its own OpenAPI description."""

import io
import subprocess
import sys

import pytest
from django.core.management import call_command
from drf_spectacular.management.commands import spectacular

from pawannot.accounts.models import User
from pawannot.accounts.tokens import issue_token
from pawannot.annotation.models import Task
from tests.support.filled_home import fill_home


@pytest.mark.django_db
def test_the_description_is_valid_and_complete():
    call_command(spectacular.Command(), "--validate", "--fail-on-warn", stdout=io.StringIO())


@pytest.mark.django_db(transaction=True, reset_sequences=True)
@pytest.mark.parametrize(("name", "paths"), [("tester-admin", "--exclude"), ("tester-03", "--include")])
def test_schemathesis_finds_no_server_error(live_server, tmp_path, name, paths):
    fill_home(tmp_path)
    user = User.objects.get(name=name)
    # Ids start at 1, where the generator soon finds them. A task's cannot be guessed, and the admin's own
    # account is left alone so that its token lasts.
    task = Task.objects.filter(member__annotator__name="tester-03").latest("id")
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\ntask_id = "{task.public_id}"\n'
        '[[operations]]\ninclude-path-regex = "^/api/v1/users/.+"\n'
        f"parameters = {{ id = {User.objects.get(name='tester-04').id} }}\n"
    )
    arguments = [
        *("run", f"{live_server.url}/api/schema/", f"{paths}-path-regex", "^/api/v1/tasks/"),
        *("--header", f"Authorization: Token {issue_token(user=user, actor=None)}"),
        *("--checks", "not_a_server_error", "--phases", "coverage,fuzzing", "--max-examples", "10"),
        *("--seed", "0", "--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
    ]
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "No issues found" in result.stdout or "passed" in result.stdout
    assert user.tokens.exists()
