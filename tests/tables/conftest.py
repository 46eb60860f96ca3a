import pytest

from islr6.tables.reading import read_table


@pytest.fixture
def read(tmp_path):
    """`read(content, **options)` is `read_table` on a file of that text or those bytes."""

    def read(content, **options):
        file = tmp_path / "my data.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(file, **options)

    return read
