"""Refuse what PyYAML would change without a word: a doubled key, and a name such as 4.10."""

from pathlib import Path

import yaml

from spatialrep.core.errors import InputError


class _OneOfEachKey(yaml.BaseLoader):
    # Composing comes before merging, so a key may still override one that `<<` brings in.
    def compose_mapping_node(self, anchor: dict[object, yaml.Node]) -> yaml.MappingNode:
        mapping = super().compose_mapping_node(anchor)
        firsts: dict[str, yaml.Node] = {}
        for key, value in mapping.value:
            if key.value == "name" and _is_misread(value):
                raise InputError(
                    f"line {key.start_mark.line + 1}: YAML reads the name {value.value} as a "
                    f'number, and would change it. Write "{value.value}", in quotation marks.'
                )
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in firsts:
                    raise InputError(
                        f"line {key.start_mark.line + 1}: the key `{key.value}` is given twice, "
                        f"first on line {firsts[key.value].start_mark.line + 1}. Keep one."
                    )
                firsts[key.value] = key
        return mapping


def _is_misread(name: yaml.Node) -> bool:
    if not (isinstance(name, yaml.ScalarNode) and not name.style and name.value[:1].isdigit()):
        return False
    return bool(str(yaml.safe_load(name.value)) != name.value)


def checked_yaml(path: Path) -> bytes:
    """The file's content, if no mapping in it has a key twice, and no name is misread."""
    content = path.read_bytes()
    if path.suffix == ".json":  # Snakemake takes JSON too, which unlike YAML may hold tabs
        content = content.expandtabs()
    try:
        yaml.compose(content, _OneOfEachKey)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    return content
