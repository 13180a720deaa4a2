"""Build a course's files into a JupyterLite site, which runs in the student's browser."""

import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from lifekit_classroom.teacher.course.cells import packages_imported
from lifekit_classroom.teacher.course.folders import Files, write_files
from lifekit_classroom.teacher.course.runtime import gather_runtime
from lifekit_classroom.teacher.course.syllabus import code_of, read_notebook

# The site gets only these extensions. Others that are installed, such as nbgrader's, would look for a server.
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager", "anywidget")
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosaveInterval": 5,
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    # The lessons name the kernel python3. This one is called python, and a student would be asked to choose it.
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}
_STYLE_AND_NOTICE = """
<style>
  body #main { bottom: 26px; }
  #lifekit-notice {
    position: fixed; inset: auto 0 0; height: 26px; overflow: hidden; white-space: nowrap; text-align: center;
    font: 13px/26px system-ui, sans-serif; color: #14213d; background: #f6c28b;
  }
  /* The kit's widgets are saved as pictures. Any other, such as interact's, says "Loading widget..." for ever. */
  .jp-OutputArea-output.lm-Panel:not(.jupyter-widgets, :empty, :has(*)) {
    visibility: hidden;
    &::before { visibility: visible; content: "Run this cell to use the controls."; }
  }
</style>
<div id="lifekit-notice" role="note">
  Your work is kept only in this browser. To hand it in or keep a copy, choose <b>File &gt; Download</b>.
  START_HERE.md says more.
</div>
"""
# Reload an open file when an upload replaces it. Otherwise a student who uploads their saved tour goes on seeing the
# blank one, and the next autosave offers to overwrite their work with it.
_RELOAD_UPLOADS = """
<script type="module">
  while (!window.jupyterapp) await new Promise((done) => setTimeout(done, 100));
  await jupyterapp.restored;
  const folder = [...jupyterapp.shell.widgets("left")].find((panel) => panel.id === "filebrowser").model;
  const upload = folder.upload.bind(folder);
  folder.upload = async (file) => {
    const saved = await upload(file);
    const tabs = [...jupyterapp.shell.widgets("main")];
    await tabs.find((tab) => tab.context?.path === saved.path)?.context.revert();
    return saved;
  };
</script>
"""
_HOW_TO_START = """\
# Start here

Open `{first}` from the list of files. Shift+Enter runs a cell. The first one may wait a while, as Python starts.

## Your work lives in this browser

It is saved every few seconds, and is here when you come back to this address in this browser on this computer.
Nobody else has a copy. A private window forgets it when it closes, and clearing the browser's data erases it.
On a shared computer, the next person can see it.

| to | do this |
|---|---|
| hand in, or keep a copy | Open the notebook or the program, and choose **File > Download**. |
| go on at another computer | Download the file. There, upload it with the arrow above the list of files. |
| start a lesson afresh, or get its newest version | Rename your copy. The original comes back beside it. |
| leave a game that is waiting for you | Type `quit`. |
| stop a cell that does not end | Choose **Kernel > Restart Kernel**, and run the cells above it again. |

There is no terminal here. `run_program` and `check_program` run your programs from a notebook.
"""


def site_files(course: Files, first: str, pyodide: str | None) -> Files:
    """A site that opens at the notebook `first`."""
    if not find_spec("jupyterlite_core") or not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError('a site needs JupyterLite; in the kit\'s clone, run: pip install ".[site]"')
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

    with tempfile.TemporaryDirectory(prefix="lifekit-", ignore_cleanup_errors=True) as scratch:
        source, built = Path(scratch, "source").resolve(), Path(scratch, "built").resolve()
        write_files(source / "files", {"START_HERE.md": _HOW_TO_START.format(first=first).encode()} | course)
        imported = _imported_in(source / "files")
        runtime, packages = gather_runtime(pyodide or PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION, imported)
        write_files(source / "static" / "pyodide", runtime)
        write_files(source, _configuration(first, packages))
        _run_jupyterlite(source, built)
        files = {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()}
    added = f"{_STYLE_AND_NOTICE}{_RELOAD_UPLOADS}</body>".encode()
    return files | {"lab/index.html": files["lab/index.html"].replace(b"</body>", added)}


def _imported_in(folder: Path) -> set[str]:
    """The packages that a course's notebooks and Python files import."""
    sources = [path.read_text("utf-8-sig", "replace") for path in folder.rglob("*.py")]
    sources += [source for path in folder.rglob("*.ipynb") for source in code_of(read_notebook(path))]
    return packages_imported(sources)


def _configuration(first: str, packages: list[str]) -> Files:
    """JupyterLite's own files of settings, by name."""
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "ignore_contents": [],  # Its usual list would drop a course's folders that have names such as lib.
        "federated_extensions": [str(_extension(name)) for name in _EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    # Left to itself, the kernel loads what a cell imports, but not what a course's own ours.py does.
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"loadPyodideOptions": {"packages": packages}}}
    page = {"appName": "Game of Life", "exposeAppInBrowser": True, "litePluginSettings": kernel}
    notebook = f"notebook:{first}"
    # What a first visit opens. Later ones go on where the student left off.
    workspace = {
        "layout-restorer:data": {
            "main": {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [notebook]}, "current": notebook},
            "left": {"collapsed": False, "visible": True, "current": "filebrowser"},
            "relativeSizes": [0.2, 0.8, 0],
        },
        notebook: {"data": {"path": first, "factory": "Notebook"}},
    }
    files = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": _SETTINGS,
        "workspaces/default.jupyterlab-workspace": {"data": workspace, "metadata": {"id": "default"}},
    }
    return {name: json.dumps(settings).encode() for name, settings in files.items()}


def _extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise ValueError(f"the JupyterLab extension {name} is missing; install the kit again")


def _run_jupyterlite(source: Path, built: Path) -> None:
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build", "--output-dir", str(built)]
    done = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = (done.stdout + done.stderr).strip().rpartition("\n")[2]
        raise ValueError(f"JupyterLite could not build the site: {last_words}")
