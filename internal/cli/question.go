package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/knightbook/knightlib"
)

var chessboard = knightlib.Rect(8, 8)

func questionCommands() []*cobra.Command {
	return []*cobra.Command{pathCommand(), ringsCommand(), exactCommand(), walkCommand()}
}

// An answer is a command's result. Its exported fields are its JSON.
type answer interface{ describe(w io.Writer) }

// answerWith adds the shared flags to a command, with the given default board, and
// has it print the answer that ask gives. An error from ask is taken to be about
// the input unless it is a workError.
func answerWith(cmd *cobra.Command, board knightlib.Board, ask func(scene) (answer, error)) *sceneFlags {
	f := addSceneFlags(cmd, board)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return fmt.Errorf("%q needs a flag before it, as in: %s", args[0], example)
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown flag: --piece") {
			return fmt.Errorf("%w; the piece is chosen with --leaper, as in --leaper camel", err)
		}
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := f.scene()
		if err != nil {
			return badInput(err)
		}
		a, err := ask(s)
		if failure, ok := errors.AsType[workError](err); ok {
			return failure.error
		} else if err != nil {
			return badInput(err)
		}
		if f.json {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(a)
		}
		a.describe(cmd.OutOrStdout())
		return nil
	}
	return f
}

// A workError is a question's failure that its input did not cause.
type workError struct{ error }

// quantity writes a number with its noun: "1 move", "6 moves". It has no commas, as scripts read it.
func quantity(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
