"""Installing Tab completion. In PowerShell, Typer's own way would also let any script run."""

import subprocess
from contextlib import suppress
from typing import Any

import shellingham
import typer
from typer.completion import get_completion_script, install_callback  # type: ignore[attr-defined]

from pinochle_sim._base.errors import PinsimError

_ADD_TO_PROFILE = (
    "$null = New-Item -Force -ItemType Directory (Split-Path $PROFILE); "
    "$input | Add-Content -ErrorAction Stop $PROFILE"
)


def install(context: Any, option: Any, is_asked: Any) -> Any:
    shell = None
    with suppress(shellingham.ShellDetectionFailure):
        shell = shellingham.detect_shell()[0] if is_asked else None
    if shell not in ("powershell", "pwsh") or context.resilient_parsing:
        return install_callback(context, option, is_asked)
    script = get_completion_script(prog_name="pinsim", complete_var="_PINSIM_COMPLETE", shell=shell)
    command = [shell, "-NoProfile", "-Command", _ADD_TO_PROFILE]
    if subprocess.run(command, input=script, text=True, check=False).returncode:
        raise PinsimError("PowerShell could not write your profile. See --show-completion.")
    typer.echo("Completion is added to your PowerShell profile, and works in the next shell.")
    raise typer.Exit
