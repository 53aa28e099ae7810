import gzip

from django.core.files.base import ContentFile

from cave.home_screen.release import _static_files_behind
from cave.server.assets import ModuleStorage

SOURCE = b"// Why.\nif (a) {\n  go();\n}\n" * 99


def test_a_script_is_collected_as_it_was_written_and_only_gzipped(tmp_path):
    storage = ModuleStorage(location=tmp_path)
    storage.save("a.js", ContentFile(SOURCE))
    list(storage.post_process({"a.js": (storage, "a.js")}))
    (compressed,) = tmp_path.glob(f"{storage.stored_name('a.js')}.*")
    assert gzip.decompress(compressed.read_bytes()) == SOURCE


def test_the_service_worker_caches_what_a_script_loads_and_not_its_types(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    (tmp_path / "page.js").write_text(
        '/** @import { A } from "./types.js" */\nimport { b } from "./b.js";\nimport("./lazy.js");'
    )
    for name in "types.js", "b.js", "lazy.js":
        (tmp_path / name).touch()
    cached = _static_files_behind('<script src="/static/page.js">')
    assert cached == {"/static/page.js", "/static/b.js", "/static/lazy.js"}
