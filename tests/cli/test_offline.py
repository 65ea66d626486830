import subprocess

import pytest

from textassay import ModelError
from textassay.runtime.catalogue import EMBEDDING
from textassay.runtime.embedding import Embedding


def test_a_fetched_folder_serves_in_place_of_the_hub(command, tmp_path, monkeypatch):
    assert command("fetch", EMBEDDING, "--out", tmp_path).status == 0
    # Under a name that no cache or hub has, it can only come from the folder.
    (tmp_path / EMBEDDING).rename(tmp_path / "carried-over")
    monkeypatch.setenv("TEXTASSAY_MODELS", str(tmp_path))
    assert Embedding("carried-over").vectors(["A boat."]).shape == (1, 384)


def test_bash_completes_verbs_and_options(command):
    script = command("completion", "bash").out
    asking = """
        function=$(complete -p textassay | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); $function; echo "${COMPREPLY[@]}"
    """

    def completed(*words):
        shell = ["bash", "-c", script + asking, "bash", "textassay", *words]
        return subprocess.run(shell, capture_output=True, text=True, check=True).stdout.split()

    assert completed("attr") == ["attribute"]
    assert completed("examine", "--false") == ["--false-alarms"]


def test_a_mistyped_models_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTASSAY_MODELS", str(tmp_path / "modles"))
    with pytest.raises(ModelError, match="modles, which is no folder"):
        Embedding(EMBEDDING)
