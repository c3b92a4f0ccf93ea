package publish

import (
	"context"
	"time"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/disk"
	"example.com/knightbook/internal/playground"
	"example.com/knightbook/reports"
)

// addPlayground plans the playground, and the link to it.
func (b *Builder) addPlayground(p *plan) (err error) {
	switch {
	case b.NoExecute && !hasGo():
		b.Log.Warn("the site has no playground: building it needs Go, and there is no go command on PATH")
		return nil
	case b.NoExecute || b.Sanitize: // the folder's own copy of the library may not be trusted
		p.library, err = course.Unpack(b.Embedded)
	default:
		p.library, err = course.Root(b.Embedded, b.workPath(disk.Canonical(p.settings.Dir)))
		if err == nil && course.Format(p.library) != course.CurrentFormat {
			p.library, err = course.Unpack(b.Embedded)
		}
	}
	p.Links = []reports.Link{{
		Title:       "Playground",
		File:        playground.Name,
		Description: "Change the question: move the knight, paint walls and run walks, with the real library in your browser.",
	}}
	return err
}

func (b *Builder) playground(ctx context.Context, library string) ([]byte, error) {
	return b.compiles.get(ctx, library, func(ctx context.Context) ([]byte, error) {
		start := time.Now()
		page, err := playground.Build(ctx, library, b.Version)
		if err == nil {
			b.Log.Done("playground", time.Since(start))
		}
		return page, err
	})
}
