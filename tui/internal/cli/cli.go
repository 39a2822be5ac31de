// Package cli is heeler's command line.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes/machine"
	"heeler/tui/internal/render"
	"heeler/wizard"
)

// Process is everything that the program gets from outside.
type Process struct {
	Arguments []string
	Version   string
	// Path is the program's own, if that is known.
	Path           string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Machine        machine.Machine
}

// app is one invocation.
type app struct {
	Process
	*wizard.Wizard
	flags flags
	// outcome is the exit status unless there is an error.
	outcome wizard.Outcome
	// wroteJSON: an error need not be a document of its own.
	wroteJSON bool
}

type flags struct {
	lang                     string
	plain, json, yes, dryRun bool
	set                      []string
	answers                  string
}

// Run carries out the command line and returns the exit status.
func Run(ctx context.Context, process Process) int {
	a := &app{Process: process}
	a.flags = earlyFlags(process.Arguments)
	lang, known := language(cmp.Or(a.flags.lang, a.usualLanguage()))
	var err error
	if a.Wizard, err = wizard.NewOutline(process.Machine, lang, process.Version); err == nil {
		if wantsJSON := a.flags.json; a.flags.lang != "" && !known {
			err = a.Refuse(msg.UsageUnknownLanguage(a.flags.lang))
		} else if err = a.root().ExecuteContext(ctx); err != nil {
			a.flags.json = wantsJSON
		}
	}
	if err == nil {
		return int(a.outcome)
	}
	_, _ = fmt.Fprintln(a.Stderr, "heeler:", content.Plain(err.Error()))
	if a.flags.json && !a.wroteJSON && a.Wizard != nil {
		_ = a.writeJSON(wizard.Screen{}, err) // The error has been told already.
	}
	return int(wizard.CouldNot)
}

// earlyFlags are needed to word the help and to report a command line that does not parse.
func earlyFlags(arguments []string) flags {
	var early flags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.ParseErrorsAllowlist.UnknownFlags = true
	set.SetOutput(io.Discard)
	set.StringVar(&early.lang, "lang", "", "")
	set.BoolVar(&early.json, "json", false, "")
	set.BoolP("help", "h", false, "")
	_ = set.Parse(arguments) // The real parse reports errors.
	return early
}

func language(name string) (lang content.Lang, known bool) {
	if strings.HasPrefix(strings.ToLower(name), "zh") {
		return content.Chinese, true
	}
	return content.English, strings.HasPrefix(strings.ToLower(name), "en")
}

// usualLanguage is the locale's, unless Chinese would come out as boxes or in the wrong encoding.
func (a *app) usualLanguage() string {
	if a.isConsole() && a.attended() || strings.Contains(a.locale("LC_CTYPE"), ".") && !a.speaksUTF8() {
		return string(content.English)
	}
	return a.locale("LC_MESSAGES")
}

// isConsole reports the machine's own text console, whose font has few symbols and no Chinese.
// Some SSH clients also call themselves linux, and have both.
func (a *app) isConsole() bool {
	return a.Machine.Getenv("TERM") == "linux" && a.Machine.Getenv("SSH_TTY") == ""
}

func (a *app) speaksUTF8() bool {
	return strings.Contains(strings.ReplaceAll(strings.ToLower(a.locale("LC_CTYPE")), "-", ""), "utf8")
}

func (a *app) locale(category string) string {
	return cmp.Or(a.Machine.Getenv("LC_ALL"), a.Machine.Getenv(category), a.Machine.Getenv("LANG"))
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use: "heeler", Short: a.Say(msg.CommandHeeler), Version: a.Version,
		SilenceUsage: true, SilenceErrors: true,
		// The home screen comes sooner without the rest of the content.
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if !command.HasParent() {
				return nil
			}
			return a.Complete()
		},
		RunE: func(command *cobra.Command, _ []string) error { return a.openGuide(command) },
	}
	root.SetArgs(a.Arguments)
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	everywhere := root.PersistentFlags()
	everywhere.StringVar(&a.flags.lang, "lang", "", a.Say(msg.FlagLang))
	everywhere.BoolVar(&a.flags.plain, "plain", false, a.Say(msg.FlagPlain))
	everywhere.String(key.Kubeconfig.String(), "", a.Say(msg.FlagKubeconfig))
	everywhere.String(key.Context.String(), "", a.Say(msg.FlagContext))
	everywhere.String(key.SSHConfig.String(), "", a.Say(msg.FlagSSHConfig))
	root.AddCommand(a.runCommand(), a.explainCommand(), a.redactCommand(), a.resumeCommand(), a.restoreCommand(), a.reportCommand(),
		a.runsCommand(), a.flowsCommand(), a.causesCommand(), a.listenCommand(), a.reachCommand(), a.nodeCommand())
	a.translate(root)
	return root
}

func (a *app) jsonFlag(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.flags.json, "json", false, a.Say(msg.FlagJSON))
	return command
}

func (a *app) renderer() render.Renderer {
	r := render.Renderer{Wizard: a.Wizard, ASCII: !a.speaksUTF8() || a.isConsole()}
	if out, _ := a.Stdout.(*os.File); isTerminal(out) {
		r.Width, _, _ = term.GetSize(int(out.Fd())) // Without a size, the terminal wraps.
		r.Program = render.Program{Path: a.Path, OnPath: a.isOnPath()}
	}
	return r
}

func (a *app) isOnPath() bool {
	found, _ := exec.LookPath("heeler") // What is not found is no file.
	named, _ := os.Stat(found)
	own, _ := os.Stat(a.Path)
	return os.SameFile(named, own)
}

// attended reports that somebody is there to answer.
func (a *app) attended() bool {
	in, _ := a.Stdin.(*os.File)
	out, _ := a.Stdout.(*os.File)
	return isTerminal(in) && isTerminal(out)
}

func isTerminal(file *os.File) bool { return file != nil && term.IsTerminal(int(file.Fd())) }

func (a *app) fullScreen() bool {
	return a.attended() && !a.flags.plain && !a.flags.json && a.Machine.Getenv("TERM") != "dumb"
}

func (a *app) print(lines ...string) error {
	_, err := fmt.Fprintln(a.Stdout, strings.Join(lines, "\n"))
	return err
}

func optional(arguments []string) string {
	if len(arguments) == 0 {
		return ""
	}
	return arguments[0]
}
