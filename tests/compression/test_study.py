import pandas as pd
import pytest

from support import assert_figures_show_data, snakemake


@pytest.mark.slow
def test_the_codes_finish_without_the_raw_data(tmp_path):
    # A table of sources with no address to try.
    rows = [f"{name},{name}/missing.txt,,{'0' * 64},file,1,none" for name in ("novels", "udhr")]
    header = "collection,file,addresses,sha256,checksum_of,bytes,licence"
    (tmp_path / "sources.csv").write_text("\n".join([header, *rows]))
    options = ["--keep-going", "--config", "sources=sources.csv"]
    snakemake(tmp_path, "compression", *options, succeeds=False)

    results = tmp_path / "results" / "compression"
    assert {path.stem for path in results.glob("figures/*")} == {"codes", "cross_entropy"}
    assert_figures_show_data(results.parent)
    code, messages, blocks, cross_entropy, losses = (
        pd.read_parquet(results / "codes" / f"{name}.parquet")
        for name in ("code", "messages", "blocks", "cross_entropy", "losses")
    )
    assert list(code["codeword"]) == ["0", "10", "110", "111"]
    assert list(messages["expected"]) == [1.75, 2.625]
    assert list(messages["spent"]) == pytest.approx([1.75, 2.625], abs=0.01)
    assert messages["output_entropy"][0] > 0.99 > messages["output_entropy"][1]
    assert (blocks["expected"] - blocks["entropy"]).between(0, 1 / blocks["block"]).all()
    bits = cross_entropy.set_index(["p", "q"])["cross_entropy"]
    assert [bits[0.9, 0.5], bits[0.5, 0.9]] == pytest.approx([1, 1.737], abs=1e-3)
    misses = (losses["best"] - losses["true"]).abs().groupby(losses["loss"]).max()
    assert list(misses.index[misses < 0.01]) == ["−log q"]


@pytest.fixture(scope="module")
def table(real_run):
    results = real_run("compression", "novels", "udhr") / "compression"
    return lambda name: pd.read_parquet(results / f"{name}.parquet")


@pytest.mark.real_data
def test_english(table):
    ngrams, students = table("english/ngrams"), table("english/distillation").set_index("symbols")
    assert list(ngrams["entropy"]) == pytest.approx([4.081, 3.322, 2.707, 2.199, 1.879], abs=1e-3)
    assert list(ngrams["cross_entropy"]) == pytest.approx(
        [4.082, 3.337, 2.736, 2.272, 1.991], abs=1e-3
    )
    assert list(ngrams["upper"]) == pytest.approx([4.080, 3.488, 3.029, 2.657, 2.435], abs=1e-3)
    assert list(ngrams["lower"]) == pytest.approx([3.279, 2.557, 2.021, 1.640, 1.427], abs=1e-3)
    assert list(students.loc[1000]) == pytest.approx([3.626, 3.117, 1.991], abs=1e-3)
    coded = table("english/letter_codes").set_index("code").loc["arithmetic"]
    assert coded["restored"]
    assert coded["bits"] / coded["symbols"] == pytest.approx(ngrams["cross_entropy"][2], rel=1e-3)


@pytest.mark.real_data
def test_zipping(table):
    families = table("trees/deflate_folded/families").set_index("family")
    assert families.loc["Romance", "gains"] == families.loc["Germanic", "loses"] == "English"
    assert (families.loc[["Slavic", "Celtic", "Baltic", "Turkic"], "jaccard"] == 1).all()
    apart = table("trees/deflate_folded/distances").set_index(["language", "other"])["distance"]
    assert apart["English", "French"] == pytest.approx(0.705, abs=0.01)
    snippets = table("recognition").query("candidates == 'all' and characters == 20")
    accuracy = snippets.groupby("method")["accuracy"].mean()
    assert dict(accuracy) == pytest.approx({"deflate": 0.836, "predictor": 0.906}, abs=0.005)
    assert table("authorship/deflate").query("window == 'all'")["correct"].sum() == 26


@pytest.mark.real_data
def test_sizes_and_claims(table):
    sizes = table("sizes")
    assert sizes["restored"].all()
    smallest = sizes.loc[sizes.groupby("text")["compressed"].idxmin(), "compressor"]
    assert set(smallest) == {"predictor"}
    verdicts = table("claims").set_index("id")["verdict"]
    exceptions = {"f1": "differs", "f3": "differs", "one_bit": "not_testable"}
    assert dict(verdicts[verdicts != "reproduced"]) == exceptions
