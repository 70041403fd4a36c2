"""The experiment as a JATOS study archive: its files in a folder, beside a description in JSON."""

import io
import json
import uuid
import zipfile
from collections.abc import Mapping

from spatialrep.core.text import digest
from spatialrep.experiment.site import PAGE


def study_archive(files: Mapping[str, bytes], title: str, completion_url: str | None) -> bytes:
    """The bytes of a .jzip. Another experiment has another id, so importing it replaces none."""
    identity = digest(files[PAGE].decode())
    folder = f"spatialrep_{identity[:8]}"

    def named(part: str, title: str) -> dict[str, object]:
        return {"uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, identity + part)), "title": title}

    # A component that is not reloadable would end the study of whoever reloads it.
    component = {"htmlFilePath": PAGE, "reloadable": True, "active": True}
    batch = {"active": True, "allowedWorkerTypes": ["Jatos", "PersonalSingle", "GeneralSingle"]}
    study = named("study", title) | {
        "dirName": folder,
        "groupStudy": False,
        "linearStudy": False,
        "endRedirectUrl": completion_url or "",
        "componentList": [named("component", "Experiment") | component],
        "batchList": [named("batch", "Default") | batch],
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{folder}.jas", json.dumps({"version": "3", "data": study}, indent=2))
        for name, content in files.items():
            archive.writestr(f"{folder}/{name}", content)
    return file.getvalue()
