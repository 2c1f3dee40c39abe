"""Writes empty wheels whose requirements conflict, so that a resolver can fail without an index."""

from pathlib import Path
from zipfile import ZipFile

RELEASES = [
    ("melbank", "1.9.2", None),
    ("melbank", "2.1.0", None),
    ("speechprep", "0.8.0", "melbank<2"),
    ("speechprep", "0.8.1", "melbank==1.9.2"),
    ("framecodec", "3.2.0", "melbank>=2.1"),
]

Path("wheels").mkdir()
for name, version, needs in RELEASES:
    info = f"{name}-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    with ZipFile(f"wheels/{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{info}/METADATA", metadata + (f"Requires-Dist: {needs}\n" if needs else ""))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
