package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/notebook"
	"example.com/knightbook/internal/notebook/parameters"
	"example.com/knightbook/internal/publish"
)

const pathHelp = `A PATH is a notebook (.ipynb or .md) or a folder of them. Without one, the folder
"notebooks" is used if there is one, and else the built-in lessons.`

func (a *app) reportCommand() *cobra.Command {
	var flags publishFlags
	var dir string
	cmd := &cobra.Command{
		Use:   "report [PATH...]",
		Short: "Run notebooks and write them as pages that work offline",
		Long: `Report runs the notebooks and writes NAME.html, NAME.ipynb and index.html.

` + pathHelp + `

Running a notebook runs its code, and its HTML is trusted. To read one that you
do not trust, use --no-execute --sanitize.`,
		Example: `  knightbook report
  knightbook report my.ipynb -o public -p trials=1e7 -p seed=7
  knightbook report --student -o public
  knightbook report hand-ins --no-execute --sanitize`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			log := newJobLog()
			opts, _, err := flags.options(a, args, log)
			if err != nil {
				return err
			}
			opts.Readable = func(n int) {
				log.end()
				fmt.Fprintf(cmd.OutOrStdout(), "Published %s: %s\n", quantity(n, "notebook"), filepath.Join(dir, "index.html"))
			}
			err = publish.Report(ctx, opts, dir)
			log.end()
			return publishError(err)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "site", "write the site to `DIR`")
	flags.addAll(cmd)
	return cmd
}

// publishFlags are the flags that report, preview and check have in common.
type publishFlags struct {
	publish.Options
	parameters []string
	live       optionalBool
}

// An optionalBool is a switch whose value is nil unless it was given.
type optionalBool struct{ value *bool }

func (b *optionalBool) Type() string     { return "bool" }
func (b *optionalBool) IsBoolFlag() bool { return true }
func (b *optionalBool) String() string   { return strconv.FormatBool(b.value != nil && *b.value) }

func (b *optionalBool) Set(text string) error {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return errors.New("want true or false")
	}
	b.value = &value
	return nil
}

func (f *publishFlags) addTimeout(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.Timeout, "timeout", 2*time.Minute, "limit for running one cell, compiling apart; 0 for none")
}

// addRunning adds the flags that decide where the outputs come from.
func (f *publishFlags) addRunning(cmd *cobra.Command) {
	f.addTimeout(cmd)
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.parameters, "parameter", "p", nil, "set `NAME=VALUE` in the cell tagged \"parameters\"; repeatable")
	flags.BoolVar(&f.NoExecute, "no-execute", false, "run nothing; use the saved outputs, from any kernel")
}

func (f *publishFlags) addAll(cmd *cobra.Command) {
	f.addRunning(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.NoCode, "no-code", false, "show prose and outputs, but no code")
	flags.BoolVar(&f.Sanitize, "sanitize", false, "strip scripts and other active HTML")
	flags.BoolVar(&f.Student, "student", false, "drop solutions, then run")
	flags.VarPF(&f.live, "live", "", "let readers edit and run cells in the page (default: as knightbook.yaml says)").NoOptDefVal = "true"
}

// options also reports whether the notebooks are the built-in lessons.
func (f *publishFlags) options(a *app, paths []string, log publish.Log) (o publish.Options, builtIn bool, err error) {
	o = f.Options
	o.Paths, o.Embedded, o.Version, o.Log = paths, a.source, Version, log
	o.Live = f.live.value
	if o.Timeout < 0 {
		return o, false, badInput(fmt.Errorf("--timeout %v: the limit cannot be negative", o.Timeout))
	}
	for _, text := range f.parameters {
		setting, err := parameters.ParseSetting(text)
		if err != nil {
			return o, false, badInput(err)
		}
		o.Parameters = append(o.Parameters, setting)
	}
	if o.NoExecute && len(o.Parameters) > 0 {
		return o, false, badInput(errors.New("-p cannot go with --no-execute: the saved outputs would not match the values"))
	}
	if len(paths) == 0 {
		o.Paths, builtIn, err = publish.DefaultPaths(a.source)
	}
	if builtIn && len(notebook.List(".")) > 0 {
		log.Warn("using the built-in lessons, as no path was given; give . for the notebooks in this folder")
	}
	return o, builtIn, publishError(err)
}

// publishError gives an error of package publish its exit status.
func publishError(err error) error {
	if _, ok := errors.AsType[publish.InputError](err); ok {
		return badInput(err)
	}
	return err
}
