"""`python -m e2e.harness_shot FRAGMENT PREFIX` saves a screen at three sizes, in Spanish."""

import sys

from e2e.harness import Watch, new_context, running_site, visit


def main(fragment: str, prefix: str) -> None:
    watch = Watch()
    with running_site() as (browser, url):
        context = new_context(browser, url, locale="es-AR")
        watch.follow(context)
        page = visit(context.new_page(), fragment)
        for width, height in ((360, 640), (844, 390), (1280, 800)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_load_state("networkidle")
            page.screenshot(path=f"{prefix}-{width}.png")
            print(f"{prefix}-{width}.png")
    print(*watch.problems(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
