// Rewrites zip files uncompressed, with bytecode for their Python sources. Only the Python that will run it
// can make that, so this starts Pyodide. The arguments are the address of Pyodide's module, then the zip files.
import { readFile, writeFile } from "node:fs/promises";

const [address, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(address);
const pyodide = await loadPyodide();

const compile = pyodide.runPython(`
import importlib.util, marshal, zipfile

def compile_archive(source_path, target_path):
    header = importlib.util.MAGIC_NUMBER + bytes(12)  # No date: there is no source to compare it with.
    with zipfile.ZipFile(source_path) as source, zipfile.ZipFile(target_path, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                # Level 2 drops docstrings, which are a large part of NumPy. Pyodide reads its own.
                level = 0 if "pyodide" in name else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = name + "c", header + marshal.dumps(code)
            target.writestr(zipfile.ZipInfo(name), data)

compile_archive
`);

for (const path of archives) {
  pyodide.FS.writeFile("source.zip", await readFile(path));
  compile("source.zip", "target.zip");
  await writeFile(path, pyodide.FS.readFile("target.zip"));
}
