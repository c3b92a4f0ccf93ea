package playground

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/knightbook/internal/test/testenv"
)

func openOnPhone(t *testing.T, address string) *testenv.Page {
	p := open(t, address)
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch, chromedp.EmulateMobile))
	p.Wait(`document.querySelector(".kf-picture > svg").width.baseVal.value < 390`)
	return p
}

func touch(t *testing.T, p *testenv.Page, kind input.DispatchTouchEventType, squares ...[2]float64) {
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, s := range squares {
		x, y := square(p, s[0], s[1])
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: x, Y: y})
	}
	if _, err := chromedp.Call(p.Context(), input.DispatchTouchEvent, params); err != nil {
		t.Fatal(err)
	}
}

func TestBoardByTouch(t *testing.T) {
	p := openOnPhone(t, "")
	p.Do(chromedp.Tap(chromedp.CSS("[value=walls]")))
	touch(t, p, input.DispatchTouchEventTypeTouchStart, [2]float64{2, 3})
	touch(t, p, input.DispatchTouchEventTypeTouchMove, [2]float64{2, 2})
	touch(t, p, input.DispatchTouchEventTypeTouchMove, [2]float64{3, 2})
	touch(t, p, input.DispatchTouchEventTypeTouchEnd)
	expect(t, p, "block=2,2;2,3;3,2", "no way")
	p.Do(chromedp.TapXY(square(p, 2, 3)))
	expect(t, p, "block=2,2;3,2", "6")
}

func TestPaintedWallsOutliveAFocusedField(t *testing.T) {
	p := openOnPhone(t, "")
	p.Do(chromedp.Tap(chromedp.CSS("[value=walls]")))
	p.Run(`document.querySelector("[name=block]").focus()`)
	p.Do(chromedp.TapXY(square(p, 2, 3)))
	expect(t, p, "block=2,3", "6")
	p.Run(`document.querySelector("[name=leaper]").focus()`)
	p.Keys(kb.ArrowDown)
	expect(t, p, "leaper=camel&from=1,1&to=8,8&block=2,3", "5")
}

func TestSwipeScrollsButTapAndDragMoveTheTarget(t *testing.T) {
	p := openOnPhone(t, "")
	x, y := square(p, 4, 2)
	before := testenv.Eval[float64](p, "scrollY")
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove", "touchMove", "touchMove"} {
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: x, Y: y - 30*float64(i)}}}
		if _, err := chromedp.Call(p.Context(), input.DispatchTouchEvent, params); err != nil {
			t.Fatal(err)
		}
	}
	p.Wait(fmt.Sprint("scrollY > ", before+50))
	touch(t, p, input.DispatchTouchEventTypeTouchCancel)
	if to := testenv.Eval[string](p, `document.querySelector("[name=to]").value`); to != "8,8" {
		t.Errorf("a swipe moved the target to %s", to)
	}

	p.Do(chromedp.TapXY(square(p, 2, 2)))
	expect(t, p, "to=2,2", "4")
	touch(t, p, input.DispatchTouchEventTypeTouchStart, [2]float64{2, 2})
	touch(t, p, input.DispatchTouchEventTypeTouchMove, [2]float64{2, 3})
	touch(t, p, input.DispatchTouchEventTypeTouchEnd)
	expect(t, p, "to=2,3", "1")

	visit(p, "paths?board=30")
	if testenv.Eval[bool](p, `route.scrollWidth > route.clientWidth || !route.textContent.endsWith("(30,30)")`) {
		t.Error("the route is cut off")
	}
}
