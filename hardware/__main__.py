"""`python -m hardware`: check the design, and write the files that a builder needs."""

import sys
from pathlib import Path

import click

from ratscrew.cli.common import json_option, print_json
from ratscrew.devices.pin_map import STANDARD, load_pin_map
from ratscrew.errors import RatscrewError

GENERATED = Path(__file__).with_name("generated")


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--pins", type=click.Path(path_type=Path), metavar="FILE", help="A pin map of your own.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to write (hardware/generated).")
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if the files are not current.")
@json_option
def command(pins: Path | None, out: Path | None, check: bool, as_json: bool) -> int:
    """Make the parts list, wiring, circuit board, hub and pods from the pin map and hardware/dimensions.toml."""
    pin_map, folder = load_pin_map(pins or STANDARD), out or GENERATED
    try:
        from hardware.generator.design import Design
        from hardware.generator.dimensions import load_dimensions
        from hardware.generator.generated_files import catalogue, left_over, out_of_date, write
        from hardware.generator.mends import check_design
    except ModuleNotFoundError as error:
        raise RatscrewError(f"{error.name} is not installed", "`python3 run.py hardware` installs it.") from None

    made = Design(load_dimensions(), pin_map)
    check_design(made)
    files = catalogue(made)
    stale, strays = out_of_date(files, folder), left_over(files, folder)
    if not check:
        write({name: files[name] for name in stale}, folder)
    if as_json:
        print_json({"folder": str(folder), "files": list(files), "stale": stale, "left_over": strays})
    else:
        for name in stale:
            click.echo(f"{'Not current:' if check else 'Wrote'} {name}")
        for name in strays:
            click.echo(f"Not part of this design, so remove it: {name}")
        if pin_map != made.board.pins:
            click.echo("The files in wiring/ follow your pin map. The circuit board keeps the standard one.")
        if check and stale:
            click.echo("Run this again without --check to make them.")
        else:
            click.echo(f"The design passes every check, and its {len(files)} files in {folder} are current.")
    return int(check and bool(stale or strays))


def main(args: list[str] | None = None) -> int:
    try:
        return int(command.main(args, prog_name="python3 run.py hardware", standalone_mode=False))
    except RatscrewError as error:
        click.echo(f"ratscrew: {error}", err=True)
        return 2
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 130


if __name__ == "__main__":
    sys.exit(main())
