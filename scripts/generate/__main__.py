from . import ROOT, files

for name, data in files.stale().items():
    (ROOT / name).parent.mkdir(exist_ok=True)
    (ROOT / name).write_bytes(data)
    print(f"Wrote {name}")
