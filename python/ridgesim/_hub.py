"""The config files of a model on the Hugging Face hub. Nothing else of it is fetched or run."""

from http import HTTPStatus
from pathlib import Path

from huggingface_hub import (
    errors,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)

from ._core import InputError
from ._settings import warn

_QUANTISATION_FILES = ("hf_quant_config.json", "quantize_config.json")

# A subclass comes before its base.
_FAULTS: dict[type[Exception], str] = {
    errors.GatedRepoError: (
        "is gated; ask for access on its page, and then log in with `hf auth login` or set HF_TOKEN"
    ),
    errors.RepositoryNotFoundError: (
        "is no file here, and the Hugging Face hub has no such model; check the name, or log in "
        "with `hf auth login` if it is private"
    ),
    errors.RevisionNotFoundError: "has no such revision on the hub; check what follows the @",
    errors.LocalEntryNotFoundError: (
        "is no file here and is not in the Hugging Face cache, and the hub is offline, out of "
        "reach or refusing it; check the name, the network and HF_HUB_OFFLINE, or give the path of "
        "its config.json"
    ),
    errors.EntryNotFoundError: (
        "has no config.json on the hub; name a checkpoint in transformers' format, or describe "
        "the model in YAML"
    ),
    errors.HFValidationError: "is no file here, and no valid name on the hub; check the path",
    errors.HfHubHTTPError: "could not be fetched, as the hub gave an error; try again later",
}


def fetch_config(name: str) -> str:
    """The folder, in huggingface_hub's cache, that holds the configs of OWNER/NAME[@REVISION]."""
    model, _, revision = name.partition("@")
    try:
        offline = not _answers(hf_hub_url(model, "config.json", revision=revision or None))
        config = hf_hub_download(
            model, "config.json", revision=revision or None, local_files_only=offline
        )
        folder = Path(config).parent
        for file in _QUANTISATION_FILES:
            _fetch_if_there(model, file, folder.name, offline)
    except tuple(_FAULTS) as error:
        fault = next(text for kind, text in _FAULTS.items() if isinstance(error, kind))
        raise InputError(f"{name}: {fault}") from None
    return str(folder)


def _answers(url: str) -> bool:
    """One try, since a download retries a hub that is out of reach for 23 seconds or more."""
    try:
        get_hf_file_metadata(url)
    except errors.HfHubHTTPError as error:
        return error.response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
    except Exception:  # The kind depends on which HTTP library huggingface_hub uses.
        return False
    return True


def _fetch_if_there(model: str, file: str, commit: str, offline: bool) -> None:
    # The cache also records that a commit has no such file.
    if try_to_load_from_cache(model, file, revision=commit) is not None:
        return
    try:
        hf_hub_download(model, file, revision=commit, local_files_only=offline)
    except errors.LocalEntryNotFoundError as error:
        # A mirror says that a file is missing without the hub's own header for that.
        cause = error.__cause__
        if (
            isinstance(cause, errors.HfHubHTTPError)
            and cause.response.status_code == HTTPStatus.NOT_FOUND
        ):
            return
        warn([f"{model}: the hub is out of reach, so any {file} that it has was not read"])
    except errors.EntryNotFoundError:
        pass
