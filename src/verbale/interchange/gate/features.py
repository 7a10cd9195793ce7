"""A record's fields and metadata as the features of a GATE annotation or document, and back."""

from collections.abc import Collection
from typing import Any

import msgspec

from verbale.core.errors import InputError
from verbale.core.records import Record

Features = dict[str, Any]

OURS = "verbale."
_SET_ASIDE = f"{OURS}meta"


class Codec:
    """For one kind of record. `carried` names the fields that travel in some other way; any other is a feature.

    A field's feature has the field's name after `prefix`. Metadata lies beside the fields, except for keys that would
    be taken for one, or that GateNLP does not save, which are set aside in `verbale.meta`.
    """

    def __init__(self, kind: type[Record], carried: Collection[str], prefix: str = "") -> None:
        fields = msgspec.structs.fields(kind)
        self._fields = {prefix + field.name: field for field in fields if field.name not in (*carried, "meta")}

    def features(self, record: Record) -> Features:
        features = {
            name: msgspec.to_builtins(value)
            for name, field in self._fields.items()
            if (value := getattr(record, field.name)) != _default(field)
        }
        for key, value in getattr(record, "meta", {}).items():
            if key in features or key.startswith((OURS, "__")) or self._field(key, value):
                features.setdefault(_SET_ASIDE, {})[key] = value
            else:
                features[key] = value
        return features

    def fields(self, features: Features) -> tuple[dict[str, Any], dict[str, Any]]:
        """The fields and the metadata. A feature that has a field's name and another shape is metadata."""
        fields, meta, rest = {}, {}, dict(features)
        aside = take(rest, "meta", dict[str, Any], {})
        for key, value in rest.items():
            if field := self._field(key, value):
                fields.update(field)
            else:
                meta[key] = value
        return fields, meta | aside

    def _field(self, key: str, value: Any) -> dict[str, Any]:
        if (field := self._fields.get(key)) is None:
            return {}
        try:
            converted = msgspec.convert(value, field.type)
        except msgspec.ValidationError:
            return {}
        return {} if converted == _default(field) else {field.name: converted}


def take(features: Features, name: str, kind: Any, default: Any = None) -> Any:
    """Remove the feature `verbale.NAME`, and return it as a `kind`."""
    if OURS + name not in features:
        return default
    try:
        return msgspec.convert(features.pop(OURS + name), kind)
    except msgspec.ValidationError as error:
        raise InputError(f"the feature `{OURS}{name}` is wrong: {error}.") from None


def _default(field: msgspec.structs.FieldInfo) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
