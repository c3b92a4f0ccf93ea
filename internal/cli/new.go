package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/knightbook/internal/course"
	"example.com/knightbook/internal/publish"
	"example.com/knightbook/internal/teaching/handout"
)

func (a *app) newCommand() *cobra.Command {
	var student bool
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Write a self-contained course folder",
		Long: `New writes a folder that can be zipped and handed out: the lessons, a starter
notebook, and the library's source at this version. The notebooks run in it on
plain GoNB too. No file is ever overwritten.

It always writes the built-in lessons. To give a class your own copy, use handout.`,
		Example: `  knightbook new my-course
  knightbook new class --student`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("new takes one argument, the folder to write")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			// The writing takes a moment; Ctrl-C must not leave it half done.
			ctx, stop := interruptible(cmd)
			defer stop()
			var err error
			if student {
				err = a.writeStudentCourse(ctx, args[0])
			} else {
				err = course.WriteCourse(a.source, args[0])
			}
			switch {
			case errors.Is(err, course.ErrOccupied):
				return badInput(err)
			case err != nil:
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote the course to %s. In that folder, \"knightbook lab\" opens it and \"knightbook report\" publishes it.\n", args[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&student, "student", false, "leave out the solutions, and the outputs below them")
	return cmd
}

// writeStudentCourse writes the handout of the built-in lessons, with their saved outputs.
func (a *app) writeStudentCourse(ctx context.Context, dir string) error {
	log := newJobLog()
	if _, inCourse := course.Enclosing("."); inCourse {
		log.Warn(`this writes the built-in lessons; "knightbook handout DIR" writes the ones in this folder`)
	}
	root, err := course.Unpack(a.source)
	if err != nil {
		return err
	}
	o := publish.Options{Paths: []string{filepath.Join(root, "notebooks")}, Embedded: a.source, NoExecute: true, Log: log}
	_, err = handout.Write(ctx, o, dir)
	return err
}
