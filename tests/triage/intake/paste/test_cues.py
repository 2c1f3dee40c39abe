from kb import base
from tests.triage.intake.paste.damage import DAMAGE
from triage.intake.cues import Cued
from triage.intake.paste import reader
from triage.intake.patterns import Table


def test_cues_only_save_time(monkeypatch):
    store = base.current().store
    samples = [sample for cause_id in store.ids() for sample in store.entry(cause_id).cause.samples]
    texts = samples + [damage(sample) for damage in DAMAGE.values() for sample in samples[::60]]

    def understood(text):
        paste = reader.read(text)
        return paste.readings, paste.lines, paste.versions, paste.code, paste.run

    with_cues = list(map(understood, texts))
    monkeypatch.setattr(Cued, "is_cued", lambda self, text: True)
    # A table looks for its rows' cues itself.
    monkeypatch.setattr(Table, "_by_cue", property(lambda self: [("", False, row) for row in self.rows]))
    for text, expected in zip(texts, with_cues, strict=True):
        assert understood(text) == expected, text
