"""The report, as a reader uses it."""

import json
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
FIGHTER = ROOT / "assets/fighter/fighter.glb"
SIGN = ROOT / "assets/prop/sign.passport.json"
CHARACTERS = ROOT.parent / "shared/assets/characters"
MARKUP = "</script><!--<script>console.log('ran')</script><img onerror=console.log('ran') src=x>"
# The middle of a canvas's most orange pixels, which are the live striker's, and their number.
STRIKER = """canvas => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const {data, width} = copy.getImageData(0, 0, canvas.width, canvas.height);
    let [sum, count] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] < 250 || data[at] - data[at + 2] < 150) continue;
        sum += (at / 4) % width;
        count++;
    }
    return {x: sum / count / width, count};
}"""


@pytest.fixture(scope="module")
def demo(rigforge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    rigforge("demo", cwd=folder)
    return folder / "fighter.demo.html"


def renamed_fighter(**new_names):
    glb = FIGHTER.read_bytes()
    (length,) = struct.unpack_from("<I", glb, 12)
    text = glb[20 : 20 + length].decode()
    for old, new in new_names.items():
        assert f'"{old}"' in text
        text = text.replace(f'"{old}"', json.dumps(new))
    chunk = text.encode() + b" " * (-len(text) % 4)
    rest = struct.pack("<I4s", len(chunk), b"JSON") + chunk + glb[20 + length :]
    return glb[:8] + struct.pack("<I", 12 + len(rest)) + rest


def slide_to(slider, time_s):
    slider.evaluate(f"it => {{ it.value = {time_s}; it.dispatchEvent(new Event('input')) }}")


def test_the_demo_leads_with_a_verdict_and_has_all_four_systems(visit, demo):
    seen = visit(demo)
    page = seen.page
    expect(page.locator("h2")).to_have_text(["Hit", "Loco", "Ragdoll", "Phys"])
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator(".tile").last).to_contain_text("Nothing was simulated")
    assert page.locator("#Ragdoll .specks").count() >= 20
    assert page.locator("#Loco .patch").count() > 100
    assert page.locator("path[d*=NaN]").count() == 0
    assert (seen.complaints, seen.requests) == ([], [])


def test_the_slider_carries_the_sword_through_its_window(visit, demo):
    seen = visit(demo)
    hit = seen.page.locator("#Hit")
    slider, canvas = hit.get_by_label("Time"), hit.locator("canvas")
    hit.get_by_role("button", name="Front").click()
    hit.get_by_label("Hurtboxes").uncheck()
    # The fighter's Slash is live from 0.4 to 0.6 s, and cuts from its right to its left.
    places, cursors = [], []
    for time_s, phase in [(0.2, "start-up"), (0.43, "live"), (0.57, "live"), (0.9, "recovery")]:
        slide_to(slider, time_s)
        expect(hit.locator(".phase")).to_have_text(phase)
        expect(hit.locator("output")).to_have_text(f"{time_s:.3f} s")
        places.append(canvas.evaluate(STRIKER)["x"])
        cursors.append(hit.locator(".now").evaluate("line => line.getBBox().x"))
    assert places[1] < 0.45 and places[2] > 0.55
    assert cursors == sorted(set(cursors))

    slider.press("Home")
    expect(hit.locator("output")).to_have_text("0.000 s")
    hit.get_by_label("Strikers").uncheck()
    assert canvas.evaluate(STRIKER)["count"] == 0
    hit.get_by_role("button", name="Kick").click()
    expect(hit.get_by_label("Shown")).to_have_value("Kick")
    before = slider.input_value()
    hit.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value(before)
    assert seen.complaints == []


def test_it_follows_the_systems_theme_and_fits_a_phone(visit, demo):
    page = visit(demo, width=400, color_scheme="dark").page
    red = "() => Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert page.evaluate(red) < 50
    page.get_by_label("Light or dark").click()
    assert page.evaluate(red) > 200
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_names_stay_text(visit, rigforge, tmp_path):
    model = renamed_fighter(Bash="<script>", Run_Forward=MARKUP, Chest=f"{MARKUP}&amp;")
    (tmp_path / "a.glb").write_bytes(model)
    rigforge("bake", "a.glb", "--no-measure", "--clip", "<*", "--out", ".", cwd=tmp_path)
    seen = visit(tmp_path / "a.bake.html")
    page = seen.page
    expect(page.locator("#Hit").get_by_label("Shown")).to_have_value("<script>")
    expect(page.locator("#Loco td").filter(has_text=MARKUP)).not_to_have_count(0)
    expect(page.locator("#Ragdoll figcaption").filter(has_text=f"{MARKUP}&amp;")).to_have_count(1)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert (seen.complaints, seen.requests) == ([], [])


def test_a_fault_is_the_first_thing_told(visit, rigforge, tmp_path):
    rigforge("hit", FIGHTER, "--no-measure", "--scale", "50", "--out", tmp_path)
    page = visit(tmp_path / "fighter.hit.html").page
    expect(page.locator(".verdict")).to_have_text("1 thing to fix")
    expect(page.locator("li.fix")).to_contain_text("model-not-in-metres")
    expect(page.locator("li.fix")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("arguments", "file", "section"),
    [
        (["inspect", FIGHTER], "fighter.inspect.html", "Model"),
        (["loco", FIGHTER, "--clip", "*_Forward"], "fighter.loco.html", "Loco"),
        (["ragdoll", FIGHTER], "fighter.ragdoll.html", "Ragdoll"),
        (["phys", SIGN], "sign.phys.html", "Phys"),
    ],
)
def test_every_command_writes_its_page(visit, rigforge, tmp_path, arguments, file, section):
    rigforge(*arguments, "--out", tmp_path)
    seen = visit(tmp_path / file)
    expect(seen.page.locator("h2")).to_have_text([section])
    assert (seen.complaints, seen.requests) == ([], [])


def test_a_page_that_complains_or_fetches_is_noticed(visit, tmp_path):
    file = tmp_path / "bad.html"
    file.write_text("<img src=missing.png><script>nothing()</script>")
    seen = visit(file)
    assert seen.requests == [(tmp_path / "missing.png").as_uri()]
    assert any("nothing is not defined" in complaint for complaint in seen.complaints)


def test_the_knights_report_is_under_five_megabytes(visit, rigforge, tmp_path):
    if not CHARACTERS.is_dir():
        pytest.skip("../shared/assets is missing")
    rigforge("bake", CHARACTERS / "Knight.glb", "--no-measure", "--out", tmp_path)
    file = tmp_path / "Knight.bake.html"
    assert file.stat().st_size < 5_000_000
    assert visit(file).complaints == []
