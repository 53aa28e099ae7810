"""Whether what the site gives now still holds all that a release gave."""


def differences(old, new, path="$"):
    """Describes each loss or change. Objects may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{path}.{key} is gone" for key in old if key not in new]
        for key in old.keys() & new.keys():
            found += differences(old[key], new[key], f"{path}.{key}")
        return found
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        found = []
        for index, pair in enumerate(zip(old, new, strict=True)):
            found += differences(*pair, f"{path}[{index}]")
        return found
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]
