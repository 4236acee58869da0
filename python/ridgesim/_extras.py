"""The optional packages."""

import importlib.util


class MissingExtraError(ImportError):
    """Its message has the command that installs the extra."""


def require(extra: str, *packages: str) -> None:
    for package in packages:
        if importlib.util.find_spec(package) is None:
            raise MissingExtraError(
                f"No module named '{package}'; in ridgesim's source folder, run "
                f"`pip install '.[{extra}]'`",
                name=package,
            )
