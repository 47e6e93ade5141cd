"""The labelled library, on a small invented domain."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fewwords
from fewwords import InputError, Model
from fewwords.core.fitting import MEASURES
from problems import HOURS, spoken

MEASURES = list(MEASURES)


@pytest.fixture(scope="module")
def model():
    return Model.from_coordinates(HOURS, width=1.5, need=pd.Series(np.arange(8) + 3, HOURS.index))


@pytest.fixture(scope="module")
def said():
    return spoken(languages=6, speakers=5, seed=0)


@pytest.fixture(scope="module")
def scores(model, said):
    return model.score(said)


def crosstab(rows):
    return pd.crosstab(rows["meaning"], rows["term"], normalize="index")


def test_arrays_get_numbers_for_labels_and_a_uniform_need():
    model = Model([[0.9, 0.1], [0.1, 0.9]])
    assert model.need.to_dict() == {0: 0.5, 1: 0.5}
    assert model.score([np.eye(2)])["accuracy"].item() == pytest.approx(0.531, abs=1e-3)


def test_a_need_is_paired_by_label(model):
    assert model.with_need(model.need.iloc[::-1]).need.equals(model.need)
    assert model.with_need(model.need.to_dict()).need.to_numpy() == pytest.approx(model.need)
    assert model.with_need(None).frontier is not model.frontier


@pytest.mark.parametrize(
    ("need", "cause"),
    [
        (pd.Series(1, HOURS.index[1:]), "'dawn' is missing"),
        (pd.Series(1, range(8)), "unknown meaning 0"),
        (np.ones(7), "7 weights for 8"),
        (np.zeros(8), "every weight is zero"),
        ("zipf", "no need called 'zipf'"),
    ],
)
def test_a_faulty_need_is_named(model, need, cause):
    with pytest.raises(InputError, match=cause):
        model.with_need(need)


def test_editing_what_a_model_gives_does_not_edit_the_model(model):
    meanings, need = model.meanings, model.need
    meanings.iloc[0, 0] = need.iloc[0] = 9
    assert max(model.meanings.max(axis=None), model.need.max()) < 1


def test_every_form_of_data_gets_the_same_scores(model, said, scores):
    naming = model.read(said)
    tables = {name: crosstab(rows) for name, rows in said.groupby("language")}
    arrays = [table.loc[HOURS.index].to_numpy() for table in tables.values()]
    by_hand = [list(vars(model.frontier.fit(table)).values()) for table in tables.values()]
    assert scores[MEASURES].to_numpy() == pytest.approx(np.array(by_hand))
    for data in (naming, tables, arrays, [naming.encoder(name) for name in naming]):
        assert model.score(data)[MEASURES].to_numpy() == pytest.approx(np.array(by_hand))


def test_data_read_by_one_model_is_aligned_for_another(model, said, scores):
    other = Model.from_coordinates(HOURS.iloc[::-1], width=3)
    assert model.score(other.read(said))[MEASURES].to_numpy() == pytest.approx(scores[MEASURES])
    with pytest.raises(InputError, match="meanings that the model lacks"):
        Model.from_coordinates(HOURS.iloc[1:], width=3).score(other.read(said))


@given(st.permutations("abcdefgh"), st.integers(0, 99))
def test_no_score_depends_on_how_terms_are_spelled_or_ordered(model, letters, seed):
    said = spoken(languages=1, speakers=2, seed=seed)
    renamed = said.assign(term=[letters[int(term[-1])] for term in said["term"]])
    first, second = (
        model.score(model.read(rows).with_rule(major_term_wins=2), rkk=True).astype(float)
        for rows in (said, renamed.sample(frac=1, random_state=seed))
    )
    assert first.to_numpy() == pytest.approx(second.to_numpy(), nan_ok=True)


def test_a_partly_named_language_is_scored_against_its_own_frontier(model, said):
    rows = said[(said["language"] == "L1") & ~said["meaning"].isin(["dawn", "noon"])]
    table = crosstab(rows)
    own = Model(model.meanings.loc[table.index], model.need[table.index]).score([table])
    gaps = table.reindex(HOURS.index)
    for data in (rows, [table], [gaps], [gaps.fillna(0).to_numpy()]):
        found = model.score(data)
        assert found["coverage"].item() == 0.75
        assert found[MEASURES].to_numpy() == pytest.approx(own[MEASURES].to_numpy(), abs=1e-4)
    assert set(model.optimum(model.read(rows)).index) == set(table.index)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([3 * np.eye(8)], "must sum to one"),
        ([np.eye(7)], "7 rows for 8"),
        ([pd.DataFrame(np.eye(8))], "unknown meaning 0"),
        ([], "nothing to score"),
        (7, "a path or a DataFrame"),
    ],
)
def test_what_cannot_be_scored_is_named(model, data, cause):
    with pytest.raises(InputError, match=cause):
        model.score(data)


def test_an_optimum_lies_on_its_frontier(model):
    found = model.score([model.optimum(3)]).iloc[0]
    assert found[["epsilon", "gnid"]].tolist() == pytest.approx([0, 0], abs=1e-5)


def test_languages_are_selected_by_name_or_by_a_mask(model, said):
    naming = model.read(said)
    assert list(naming["l2"]) == ["L2"]
    assert list(naming[naming.languages["language"] > "L4"]) == ["L5", "L6"]
    assert len(naming[["L3", "L1"]].responses) == 2 * 5 * 8
    with pytest.raises(InputError, match="no language 'L22'; did you mean 'L2'"):
        naming["L22"]
    with pytest.raises(InputError, match="choose one"):
        naming.encoder()


def test_groups_never_span_languages(model, said):
    naming = model.read(said.assign(age=np.where(said["speaker"] < 3, "young", "old")))
    by_column, one = naming.grouped("age"), naming["L2"].grouped({1: "young", 2: "young"})
    assert list(by_column)[:2] == ["L1: young", "L1: old"]
    assert by_column.encoder("L2: young").equals(one.encoder("young"))
    assert list(naming.grouped({("L2", 1): "x"})) == ["L2: x"]
    with pytest.raises(InputError, match="speakers of the same name"):
        naming.grouped({1: "young"})
    with pytest.raises(InputError, match="no column 'term' with one value for each speaker"):
        naming.grouped("term")


def test_each_fold_is_scored_under_the_need_of_the_others(model, said):
    naming = model.read(said)
    held_out = fewwords.cross_validate(model, naming, folds=3)
    assert held_out["fold"].value_counts().tolist() == [2, 2, 2]
    fold = held_out["fold"] == 2
    expected = model.with_need(fewwords.li_need(naming[~fold])).score(naming[fold], rkk=True)
    pd.testing.assert_frame_equal(held_out[fold].drop(columns="fold"), expected)


def test_excluded_languages_shape_no_need(model, said):
    thin = said[(said["language"] != "L1") | (said["speaker"] == 1)]
    naming = model.read(thin).with_rule(min_responses=2)
    assert naming.languages["included"].tolist() == [False, *[True] * 5]
    assert fewwords.li_need(naming).equals(fewwords.li_need(model.read(said)[list(naming)[1:]]))
    with pytest.raises(InputError, match="no language is included"):
        fewwords.li_need(naming["L1"])


def test_a_first_column_of_numbered_labels_is_no_dimension():
    table = pd.DataFrame({"meaning": [4, 2, 3, 1], "x": [0, 5, 0.1, 5.1]})
    expected = Model.from_coordinates(table.set_index("meaning"), 1).meanings
    assert Model.from_coordinates(table, 1).meanings.equals(expected)


def test_a_need_for_an_array_of_meanings_is_paired_with_their_numbers(model):
    need = pd.Series(np.arange(8)[::-1] + 1)
    assert Model(model.domain.meanings, need.sort_values()).need.tolist() == list(need / 36)


def test_a_need_keeps_its_name_only_with_its_weights(model, said):
    li = fewwords.li_need(model.read(said))
    assert [model.with_need(need).need.name for need in (li, li**0.5)] == ["li", "given"]


def test_what_describes_speakers_is_numbers_where_it_can_be(model, said):
    speakers = model.read(said.assign(age=said["speaker"] * 10, site="01")).speakers
    assert speakers["age"].max() == 50
    assert set(speakers["site"]) == {"01"}


def test_a_list_of_tables_of_responses_is_read(model, said, scores):
    found = model.score([rows for _, rows in said.groupby("language")])
    assert found["epsilon"].tolist() == pytest.approx(scores["epsilon"].tolist())


def test_row_numbers_do_not_pass_for_numbered_languages(model, said):
    naming = model.read(said.assign(language=said["language"].str.removeprefix("L")))
    second = naming.languages["id"] == "2"
    assert list(naming[second]) == ["data 2"]
    with pytest.raises(InputError, match="indexed by the languages' names"):
        naming[second.reset_index(drop=True)]


def test_row_numbers_do_not_pass_for_numbered_speakers(model, said):
    language = model.read(said.assign(age=10 * said["speaker"]))["L1"]
    older = language.grouped(language.speakers.set_index("speaker")["age"] > 30)["True"]
    assert older.speakers["age"].tolist() == [40, 50]
    with pytest.raises(InputError, match="indexed by row number"):
        language.grouped(language.speakers["age"] > 30)


def test_data_on_chips_is_resampled_under_a_model_of_meanings(model, said):
    on_chips = fewwords.Naming.from_tidy(
        said.rename(columns={"meaning": "chip"}), model.labels.rename("chip")
    )
    found, expected = (model.score(data, True, resamples=20) for data in (on_chips, said))
    pd.testing.assert_frame_equal(found, expected)


def test_terms_that_differ_in_case_keep_their_order_whatever_the_rows(model, said):
    rows = said[said["language"] == "L1"].replace({"t0": "sie", "t1": "Sie"})
    for ordered in (rows, rows.iloc[::-1]):
        assert list(model.read(ordered, keep_case=True).encoder()) == ["Sie", "sie"]
