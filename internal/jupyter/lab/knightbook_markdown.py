"""Has Knightbook read and write Go's Markdown notebooks for Jupyter's server.

JupyterLab then runs the same cells as every other command does. Jupytext would make a
cell of each block of shell commands, and drop the pictures that are pasted into prose.
Where it is installed it keeps all other files, and says which notebooks are paired.

Two keys are added to contents models, for the browser. The model of any Markdown file has
"knightbook_notebook", which says whether it opens as a notebook. A model that Knightbook
serves as a notebook has "knightbook_paired", which says whether an .ipynb keeps its outputs.
"""

from __future__ import annotations

import asyncio
import json
import os
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.filemanager import FileContentsManager
from jupyter_server.utils import ensure_async
from tornado.web import HTTPError

try:
    import jupytext.config
    import jupytext.formats
    import yaml
except ImportError:
    jupytext = None

PROGRAM = Path(__file__).with_name("knightbook")

Model = dict[str, Any]


class Markdown(NamedTuple):
    """A Markdown notebook, by its path on the server."""

    path: str
    paired: bool  # with the .ipynb of its name


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def read_metadata(file: Path) -> Model:
    """Returns a notebook's metadata, as Jupytext reads it."""
    if jupytext is None:
        return {}
    try:
        text = file.read_text("utf-8-sig")
        if file.suffix == ".ipynb":
            return dict(json.loads(text).get("metadata"))
        return dict(jupytext.formats.read_metadata(text, file.suffix.lower()))
    except (yaml.YAMLError, ValueError, TypeError, AttributeError):
        return {}  # Knightbook reads the file next, and names the faulty line


def setting(metadata: Model, *keys: str) -> object:
    """Returns what lies under the keys, one within the other, or None."""
    value: object = metadata
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def is_ours(metadata: Model) -> bool:
    """Tells Go in plain Markdown from other languages, and from MyST's or pandoc's."""
    language = setting(metadata, "kernelspec", "language") or "go"
    form = setting(metadata, "jupytext", "text_representation", "format_name") or "markdown"
    return str(language).lower() == "go" and form == "markdown"


def is_paired(metadata: Model, file: Path) -> bool:
    """Tells whether Jupytext's settings pair the .md and the .ipynb of a file's name."""
    if jupytext is None:
        return False
    try:
        formats = setting(metadata, "jupytext", "formats")
        if not formats and (config := jupytext.config.load_jupytext_config(str(file))):
            formats = config.default_formats(str(file))
        forms = jupytext.formats.long_form_multiple_formats(formats, auto_ext_requires_language_info=False)
    except ValueError as error:
        raise HTTPError(400, f"{file.name}: {error}") from error
    extensions = {
        form["extension"]
        for form in forms
        if form.get("format_name", "markdown") == "markdown" and not form.keys() & {"prefix", "prefix_root", "suffix"}
    }
    return {".md", ".ipynb"} <= extensions


def state_of(file: Path) -> object:
    """Returns a value that changes whenever the file does."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Contents:
    """Stands between the server's handlers and its contents manager."""

    def __init__(self, manager: FileContentsManager) -> None:
        self.manager = manager
        self.saving = asyncio.Lock()
        self.classified: dict[str, tuple[object, bool]] = {}  # by path: the files' state, and the answer

    def __getattr__(self, name: str) -> object:
        return getattr(self.manager, name)

    async def get(self, path: str, content: bool = True, type: str | None = None, **options: object) -> Model:
        model = await self.get_unmarked(path, content, type, **options)
        await self.mark((model["content"] or []) if model["type"] == "directory" else [model])
        return model

    async def get_unmarked(self, path: str, content: bool, type: str | None, **options: object) -> Model:
        markdown = self.find(path) if type in (None, "notebook") else None
        if markdown is None or (type is None and not markdown.paired):
            return await ensure_async(self.manager.get(path, content=content, type=type, **options))
        model = await self.describe(path, markdown, bool(options.get("require_hash")))
        if content:
            model.update(content=await self.read(markdown), format="json")
            if markdown.paired:
                self.manager.mark_trusted_cells(model["content"], path)
            for cell in model["content"].cells:
                if cell.cell_type == "code" and not cell.outputs:
                    cell.metadata["trusted"] = True
        return model

    async def mark(self, models: list[Model]) -> None:
        """Marks the models of Markdown files. Knightbook is asked once, and only about those that have changed."""
        texts = {m["path"]: m for m in models if m["type"] != "directory" and is_markdown(m["path"])}
        changed = {}
        for path in texts:
            file = self.file(path)
            state = state_of(file), state_of(file.with_suffix(".ipynb"))
            if path not in self.classified or self.classified[path][0] != state:
                changed[path] = state
        if changed:
            try:
                answers = json.loads(await self.call(["classify"], json.dumps(list(changed))))
            except (HTTPError, OSError) as error:  # the files can still be listed, and opened as text
                self.manager.log.warning("Markdown notebooks cannot be told from text: %s", error)
                return
            for (path, state), answer in zip(changed.items(), answers):
                self.classified[path] = state, answer
        for path, model in texts.items():
            model["knightbook_notebook"] = self.classified[path][1]

    async def save(self, model: Model, path: str = "") -> Model:
        markdown = self.destination(model, path)
        if markdown is None:
            return await ensure_async(self.manager.save(model, path))
        self.manager.run_pre_save_hooks(model=model, path=path.strip("/"))
        notebook = nbformat.from_dict(model["content"])
        trusted = self.manager.notary.check_cells(notebook)
        async with self.saving:
            await self.run("save", markdown, nbformat.writes(notebook))
            if markdown.paired and trusted:
                self.manager.notary.sign(await self.read(markdown))
        saved = await self.describe(path, markdown, True)
        self.manager.run_post_save_hooks(model=saved, os_path=str(self.file(path)))
        return saved

    async def new(self, model: Model | None = None, path: str = "") -> Model:
        """Saves under a name that no file has yet, as Save As does."""
        if model and (markdown := self.destination(model, path)):
            if self.file(markdown.path).exists():  # JupyterLab has looked only for the file that was named
                raise HTTPError(409, f"{path} would be paired with {markdown.path} and replace it; choose another name")
            return await self.save(model, path)
        return await ensure_async(self.manager.new(model, path))

    async def trust_notebook(self, path: str) -> None:
        if markdown := self.find(path):
            self.manager.notary.sign(await self.read(markdown))
        else:
            await ensure_async(self.manager.trust_notebook(path))

    async def copy(self, from_path: str, to_path: str | None = None) -> Model:
        model = await ensure_async(self.manager.copy(from_path, to_path))
        if is_markdown(from_path) and self.file(from_path).is_file():  # Jupytext has written it in its own way
            shutil.copyfile(self.file(from_path), self.file(model["path"]))
        return model

    def file(self, path: str) -> Path:
        """Returns where a path lies on the disk. The manager refuses one outside its folder."""
        return Path(self.manager._get_os_path(path.strip("/")))

    def find(self, path: str, metadata: Model | None = None) -> Markdown | None:
        """Returns the Markdown notebook that path is, or is paired with, given what is to be saved there."""
        stem, extension = os.path.splitext(path.strip("/"))
        if not is_markdown(path) and extension != ".ipynb":
            return None
        text = stem + (extension if is_markdown(path) else ".md")
        if metadata is None:
            if not (self.file(path).is_file() and self.file(text).is_file()):
                return None
            metadata = read_metadata(self.file(text))
            if not is_markdown(path) and "jupytext" not in metadata:  # the pairing may be set in the .ipynb alone
                metadata["jupytext"] = read_metadata(self.file(path)).get("jupytext")
        if not is_ours(metadata):
            return None
        paired = text.endswith(".md") and is_paired(metadata, self.file(text))
        return Markdown(text, paired) if paired or is_markdown(path) else None

    def destination(self, model: Model, path: str) -> Markdown | None:
        if model.get("type") != "notebook" or not isinstance(model.get("content"), dict):
            return None
        return self.find(path, model["content"].get("metadata") or {})

    async def describe(self, path: str, markdown: Markdown, with_hash: bool) -> Model:
        """Returns a model without content, whose time and hash are those of the text."""
        options = {"require_hash": True} if with_hash else {}
        model = await ensure_async(self.manager.get(markdown.path, content=False, type="file", **options))
        model.update(type="notebook", mimetype=None, path=path.strip("/"), name=self.file(path).name)
        model["knightbook_paired"] = markdown.paired
        return model

    async def read(self, markdown: Markdown) -> nbformat.NotebookNode:
        return nbformat.reads(await self.run("open", markdown), as_version=4)

    async def run(self, action: str, markdown: Markdown, text: str = "") -> str:
        path = os.path.relpath(self.file(markdown.path), self.file(""))
        return await self.call([action, f"--paired={markdown.paired}", "--", path], text)

    async def call(self, arguments: list[str], text: str) -> str:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            PROGRAM, "lab-file", *arguments, cwd=self.file(""), stdin=pipe, stdout=pipe, stderr=pipe
        )
        output, errors = await process.communicate(text.encode(errors="replace"))
        message = errors.decode(errors="replace").strip()
        if process.returncode != 0:
            raise HTTPError(400, message)
        if message:
            self.manager.log.warning("%s", message)
        return output.decode()


def _jupyter_server_extension_points() -> list[Model]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(app: ServerApp) -> None:
    app.web_app.settings["contents_manager"] = Contents(app.contents_manager)
