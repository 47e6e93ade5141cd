"""The explorers, used as a reader would use them."""

import re
from itertools import pairwise

import pandas as pd
import pytest
from playwright.sync_api import expect

from support import HOSTILE_NAME, HOSTILE_TERM

CENTERS = """all => Object.fromEntries(all.map(dot => {
    const box = dot.getBoundingClientRect();
    return [dot.dataset.id, [box.x + box.width / 2, box.y + box.height / 2]];
}))"""


def table(report, name):
    return pd.read_parquet(report.parent / f"{name}.parquet")


def survey(report):
    rows = table(report, "color/languages").query("need == 'li' and source == 'survey'")
    return rows.set_index("language")


def dots(page):
    page.locator("#color-plane").scroll_into_view_if_needed()
    return page.locator("#color-plane .point:not(.chosen)").evaluate_all(CENTERS)


def shown_name(page):
    return page.locator("#color-data .language-name")


def readout(page, name):
    return page.locator(f"#{name} dd").all_inner_texts()


def test_a_choice_holds_while_the_mouse_crosses_other_dots(visit, report):
    page, languages = visit(report), survey(report)
    page.select_option("#color-language", "3")
    for center in list(dots(page).values())[:20]:
        page.mouse.move(*center)
    expect(page.locator("#color-pointed")).not_to_be_empty()
    page.locator("#color-data .palette").hover()
    expect(shown_name(page)).to_have_text(languages.loc["3", "name"])
    assert readout(page, "color-scores")[3] == f"{languages.loc['3', 'epsilon']:.3f} bits"
    expect(page.locator("#color-data [role=status]")).to_contain_text(re.compile(r"Chip \w+: .+%"))


def test_a_click_on_a_dot_chooses_its_language(visit, report):
    page, wrong = visit(report), []
    centers = dots(page)
    for language in survey(report).index:
        page.mouse.click(*centers[language])
        if page.input_value("#color-language") != language:
            wrong.append(language)
    assert wrong == []


@pytest.mark.slow
def test_a_dot_that_is_covered_can_be_reached(visit, own_report):
    page = visit(own_report)
    expect(shown_name(page)).to_have_text(HOSTILE_NAME)
    expect(page.locator("#color-data .words button", has_text=HOSTILE_TERM)).to_be_visible()
    page.locator("#color-overlapping").get_by_role("button", name="Synthetic 2").click()
    expect(shown_name(page)).to_have_text("Synthetic 2")


def test_the_plane_zooms_and_drags(visit, report):
    page = visit(report)
    page.select_option("#color-language", "3")
    before = dots(page)
    page.click("#color-zoom-in")
    zoomed = dots(page)
    gaps = [centers["1"][0] - centers["3"][0] for centers in (before, zoomed)]
    assert gaps[1] == pytest.approx(2 * gaps[0], abs=0.1)

    for _ in range(3):
        page.click("#color-zoom-in")
    x, y = dots(page)["3"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y - 20, steps=3)
    page.mouse.up()
    assert dots(page)["3"] == pytest.approx([x + 20, y - 20], abs=0.5)
    assert page.input_value("#color-language") == "3"


def test_the_address_keeps_every_choice(visit, report):
    def state(page):
        controls = page.locator("#color :is(select, input[type=range])")
        shown = page.locator("#color :is(.map, .readout, output, .chosen-name)")
        return (
            controls.evaluate_all("all => all.map(control => control.value)"),
            shown.evaluate_all("all => all.map(part => part.innerHTML)"),
        )

    page = visit(report)
    first = state(page)
    page.select_option("#color-language", "3")
    page.select_option("#color-view", "all")
    page.locator("#color-ib .words button").first.click()
    page.locator("#color-beta").press("End")
    chosen = state(page)
    assert chosen != first
    assert state(visit(page.url)) == chosen
    page.reload()
    assert state(page) == chosen
    page.goto("about:blank")
    page.go_back()
    assert state(page) == chosen

    page.get_by_role("navigation").get_by_text("All claims").click()
    page.select_option("#color-language", "4")
    page.go_back()
    expect(page.locator("#color-language")).to_have_value("3")
    assert state(page) == chosen

    nonsense = "color-language=x&color-beta=x&color-view=x&color-zoom=-1&color-center=x"
    assert state(visit(f"{report.as_uri()}?{nonsense}")) == first


def test_a_search_without_a_match_says_so_and_changes_nothing(visit, report):
    page = visit(report)
    before = shown_name(page).inner_text()
    page.locator("#color-search").press_sequentially("English")
    page.keyboard.press("Enter")
    expect(page.locator("#color-found")).to_contain_text("No match for “English”")
    expect(shown_name(page)).to_have_text(before)


@pytest.mark.real_data
def test_a_search_forgives_spacing_and_accents_and_offers_other_spellings(visit, real_report):
    page = visit(real_report)
    for typed, name in (("Tarahumara (Central)",) * 2, ("karaja", "Karajá")):
        page.fill("#color-search", typed)
        expect(shown_name(page)).to_have_text(name)
    page.fill("#color-search", "Kulina")
    expect(page.locator("#color-found")).to_contain_text("No match")
    page.locator("#color-found").get_by_role("button", name="Culina").click()
    expect(shown_name(page)).to_have_text("Culina")


def test_an_excluded_language_is_marked_with_the_reason(visit, report):
    page = visit(report)
    excluded = table(report, "color/inclusion").query("not included").iloc[0]
    page.select_option("#color-language", label=f"{excluded['name']} (excluded)")
    expect(page.locator("#color-standing")).to_contain_text(excluded["reason"])
    page.select_option("#color-language", survey(report).query("included").index[0])
    expect(page.locator("#color-standing")).to_be_hidden()


@pytest.mark.real_data
def test_culinas_green_can_be_seen_though_it_wins_no_chip(visit, real_report):
    page = visit(real_report)
    page.select_option("#color-language", label="Culina")
    green = page.locator("#color-data .palette [data-word^=SX]")
    assert green.get_attribute("d") == ""
    page.select_option("#color-view", "all")
    assert green.get_attribute("d")

    page.locator("#color-data .words button", has_text=re.compile("^SX.*wins no chip")).click()
    uses = table(real_report, "color/encoders").query("language == '32' and term == 'SX'")
    expect(page.locator("#color-data .palette [data-word]")).to_have_count(len(uses))
    expect(page.locator("#color-data [role=status]")).to_contain_text(
        f"{uses['probability'].max():.0%}"
    )


def test_the_frontier_shows_its_numbers_and_a_word_keeps_its_name(visit, report):
    page = visit(report)
    slider, steps = page.locator("#color-beta"), []
    slider.press("Home")
    assert readout(page, "color-step") == ["0.000 bits", "0.000 bits", "1"]
    for _ in range(int(slider.get_attribute("max"))):
        slider.press("ArrowRight")
        steps.append(
            page.locator("#color-optimum [data-word]").evaluate_all(
                "all => all.map(word => [word.dataset.word, word.getAttribute('d')])"
            )
        )
    last = table(report, "color/frontiers").query("need == 'li'")
    last = last.loc[(last["beta"] - float(re.search(r"beta=([\d.]+)", page.url)[1])).abs().idxmin()]
    assert readout(page, "color-step")[:2] == [
        f"{last[measure]:.3f} bits" for measure in ("complexity", "accuracy")
    ]

    # Once words are sharp, a renumbered word would lose all its chips from one step to the next.
    chips = [{name: set(path.split("M")[1:]) for name, path in step} for step in steps]
    later, lasting = chips[len(chips) // 2 :], 0
    for before, after in pairwise(later):
        for name in before.keys() & after.keys():
            if min(len(before[name]), len(after[name])) >= 10:
                assert before[name] & after[name], name
                lasting += 1
    assert lasting > len(later)


def test_the_explorer_needs_no_mouse(visit, report):
    page = visit(report)
    name = survey(report).loc["3", "name"]
    page.focus("#color-search")
    page.keyboard.type(name)
    expect(shown_name(page)).to_have_text(name)
    page.focus("#color-view")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#color-data [role=status]")).to_contain_text("Chip G1: ")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#color-data [aria-pressed=true]")).to_be_focused()


@pytest.mark.real_data
def test_exceptions_are_marked_and_highlighted(visit, real_report):
    grid = table(real_report, "demonstratives/optimal_grid")
    irregular = grid.query("variant == 'authors' and one_word and gamma == 0 and consistency > 2")
    page = visit(real_report)
    expect(page.locator("#paradigms .ticks span")).to_have_count(len(irregular))
    for row in irregular.to_dict("records"):
        page.get_by_role("button", name=f"β = {row['beta']:.2f}").click()
        letters = "".join(page.locator("#paradigm td").all_inner_texts())
        assert letters == row["paradigm"].replace("/", "")
        expect(page.locator("#paradigm .exception")).to_have_count(3)
    page.locator("#paradigm-gamma").press("End")
    page.reload()
    expect(page.locator("#paradigm-exception")).to_contain_text("No exception")
    expect(page.locator("#paradigms :is(.ticks span, .exception)")).to_have_count(0)


@pytest.mark.real_data
def test_the_teaching_models(visit, real_report):
    page = visit(real_report)
    page.locator("#lockers-beta").press("End")
    page.locator("#circle-width").press("Home")
    page.reload()
    assert readout(page, "lockers-scores") == ["2.000 bits", "0.615 bits", "4"]
    narrowest = table(real_report, "toy/circle_frontier")["width"].min()
    expect(page.locator("output[for=circle-width]")).to_have_text(f"{narrowest:g}")
