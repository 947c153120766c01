"""A save, as it is before it is encrypted."""

from minedash.board.sizes import BoardSpec
from minedash.rules import variants
from minedash.rules.race.saves import Save
from minedash_rooms.storage.records import version_1
from minedash_rooms.storage.records.fields import dump, load
from minedash_rooms.storage.records.formats import StoredFormat
from minedash_rooms.storage.records.schema import StoredSave, StoredSpec

SAVE_FORMAT = StoredFormat(StoredSave, [version_1.upgrade_save])


def write_save(save: Save) -> bytes:
    spec = dump(save.spec, StoredSpec)
    return SAVE_FORMAT.wrap(dump(save, StoredSave, variant=save.variant.name, spec=spec))


def read_save(stored: bytes) -> Save:
    save = SAVE_FORMAT.read(stored)
    variant = variants.BY_NAME[save["variant"]]
    return load(Save, save, variant=variant, spec=BoardSpec(**save["spec"]))
