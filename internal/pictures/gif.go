package pictures

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/knightbook/internal/pictures/raster"
)

// MaxFrames is the most steps that a GIF shows. A longer slider is sampled
// evenly, from its first step to its last.
const MaxFrames = 200

const gifZoom = 1.5

// Times in hundredths of a second.
const (
	playTime                    = 800 // for all steps, if each then lies between these two:
	shortestFrame, longestFrame = 6, 70
	firstPause, lastPause       = 60, 250
)

// GIF returns the figure with the given JSON as a loop through its slider's
// steps, each with its label written on it. A figure with no slider has one frame.
func (p *Painter) GIF(ctx context.Context, json string) ([]byte, error) {
	s, err := p.subject(json)
	if err != nil {
		return nil, err
	}
	frames := make([]*image.Paletted, min(s.steps, MaxFrames))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range frames {
		group.Go(func() error {
			d, err := s.engine.draw(ctx, s, i*(s.steps-1)/max(1, len(frames)-1))
			if err != nil {
				return err
			}
			pixels, err := paint(ctx, d, gifZoom)
			if err == nil {
				frames[i] = raster.Reduce(pixels, 255) // one more is transparent
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = gif.EncodeAll(&b, animate(frames))
	return b.Bytes(), err
}

// animate centres the frames on one screen, as a longer key or note can make one larger.
func animate(frames []*image.Paletted) *gif.GIF {
	var screen image.Rectangle
	for _, frame := range frames {
		screen = screen.Union(frame.Rect)
	}
	film := &gif.GIF{Config: image.Config{Width: screen.Dx(), Height: screen.Dy()}}
	shown := image.NewRGBA(screen)
	for _, frame := range frames {
		next := image.NewRGBA(screen)
		draw.Draw(next, screen, image.White, image.Point{}, draw.Src)
		draw.Draw(next, frame.Rect.Add(image.Pt((screen.Dx()-frame.Rect.Dx())/2, 0)), frame, image.Point{}, draw.Src)
		film.Image = append(film.Image, change(shown, next))
		film.Delay = append(film.Delay, min(max(playTime/len(frames), shortestFrame), longestFrame))
		film.Disposal = append(film.Disposal, gif.DisposalNone)
		shown = next
	}
	film.Delay[0] += firstPause
	film.Delay[len(frames)-1] += lastPause
	return film
}

// change returns the frame that turns one picture into the next. What stays is
// transparent, which compresses to almost nothing.
func change(before, after *image.RGBA) *image.Paletted {
	frame := raster.Reduce(after, 255)
	unchanged := uint8(len(frame.Palette))
	frame.Palette = append(frame.Palette, color.Transparent)
	for i := range frame.Pix {
		if bytes.Equal(before.Pix[4*i:][:4], after.Pix[4*i:][:4]) {
			frame.Pix[i] = unchanged
		}
	}
	return frame
}
