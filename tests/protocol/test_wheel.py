import zipfile

from hatchling.builders.wheel import WheelBuilder

from scripts.generate import ROOT


def test_the_wheel_holds_what_is_not_python(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        for name in ("schema.json", "asyncapi.json"):
            assert archive.read(f"turnkeeper/documents/{name}") == (ROOT / "protocol" / name).read_bytes()
        assert {"turnkeeper/cli/terminal_client/app.tcss", "turnkeeper_client/_methods.pyi"} <= set(archive.namelist())
        [entry_points] = [name for name in archive.namelist() if name.endswith("entry_points.txt")]
        assert b"[pytest11]" in archive.read(entry_points)
