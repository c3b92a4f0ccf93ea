package cli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/publish/preview"
	"example.com/knightbook/internal/site"
)

const previewPort = 4747

func (a *app) previewCommand() *cobra.Command {
	var flags publishFlags
	var port int
	cmd := &cobra.Command{
		Use:   "preview [PATH...]",
		Short: "Serve the report on this machine and reload it on every save",
		Long: `Preview serves what report would write, and reloads the browser when a notebook
is saved. Cells run again only when code or data changes. Warnings and errors
show in the page. No site is written.

` + pathHelp,
		Example: `  knightbook preview my.md
  knightbook preview notebooks --port 8000 --student`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			log := &previewLog{jobLog: newJobLog()}
			opts, _, err := flags.options(a, args, log)
			if err != nil {
				return err
			}
			if port < 0 || port > math.MaxUint16 {
				return badInput(fmt.Errorf("--port %d: want a number from 0 to %d", port, math.MaxUint16))
			}
			builder, err := publish.NewBuilder(opts)
			if err != nil {
				return publishError(err)
			}
			defer builder.Reset()

			listener, err := preview.Listen(port)
			if err != nil && !cmd.Flags().Changed("port") {
				listener, err = preview.Listen(0)
			}
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Previewing at http://%s/ (Ctrl-C stops)\n", listener.Addr())
			build := func(ctx context.Context, rerun bool) (site.Files, error) {
				if rerun {
					builder.Reset()
				}
				log.forget()
				files, err := builder.Build(ctx)
				log.end()
				if err != nil && ctx.Err() == nil {
					fmt.Fprintf(cmd.ErrOrStderr(), "knightbook: %v\n", err)
				}
				return files, err
			}
			complete := func(ctx context.Context) (site.Files, error) {
				defer log.end()
				return builder.Complete(ctx)
			}
			return preview.Serve(ctx, listener, preview.Site{
				Paths: opts.Paths, Home: opts.Home(), Build: build, Complete: complete,
				Warnings: log.given, Mentioned: builder.Mentioned, Listed: builder.Listed,
			})
		},
	}
	cmd.Flags().IntVar(&port, "port", previewPort, "listen on port `N`; 0 takes any free one")
	flags.addAll(cmd)
	return cmd
}

// A previewLog also keeps the warnings of one build, for the page.
type previewLog struct {
	*jobLog
	mu       sync.Mutex
	warnings []string
}

func (l *previewLog) Warn(message string) {
	l.jobLog.Warn(message)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warnings = append(l.warnings, message)
}

func (l *previewLog) given() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.warnings)
}

func (l *previewLog) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.warnings = nil
}
