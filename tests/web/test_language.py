"""A page is refused in the table's language, and a terminal in English."""

from tests.journal.kit import catbox
from tests.locales import made_up
from tests.web.served import QUICK


def test_refusals(serve, made_up_folder):
    box = serve(f'language = "xx"\n{QUICK}', prelude=made_up.prelude(made_up_folder), blips=False)
    box.post("family", {"do": "add", "name": "Маша"})
    refused = [
        box.post("family", {"do": "add", "name": ""}),
        box.post("family", {"do": "change", "name": "小明"}),
        box.post("family", {"do": "change", "name": "Маша", "lag_ms": 1500}),
        box.post("family", {"do": "change", "name": "Маша", "bonus": None, "outer": ""}),
        box.post("volume", {"percent": 101}),
        box.post("volume", {"percent": 1}, network=True),
        box.post("volume", {"percent": 1}, Catbox_Run="another"),
        box.post("seats/claim", {"player": "0"}),
        *(box.post("unlock", {"code": "0"}, network=True) for _ in range(4)),
        box.ask("GET", "/nowhere")[:2],
    ]
    assert [made_up.english_in(answer["error"]) for _, answer in refused] == [[]] * len(refused)
    said = catbox("family", "Tom", "--rename", "Tim", data=box.data, code=2)
    assert "Nobody in the family is called 'Tom'" in said
