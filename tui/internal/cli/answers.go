package cli

import (
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/wizard"
)

const maxAnswersBytes = 1 << 20

// answers come from the file, then --set, then the flags; the later wins.
func (a *app) answers(command *cobra.Command) (content.Values, error) {
	answers := content.Values{}
	if a.flags.answers != "" {
		text, err := a.readText(a.flags.answers, maxAnswersBytes)
		if err != nil {
			return nil, err
		}
		if answers, err = a.parseAnswers(text); err != nil {
			return nil, a.Refuse(msg.UsageBadAnswers(err.Error(), a.flags.answers))
		}
	}
	for _, setting := range a.flags.set {
		key, value, assigned := strings.Cut(setting, "=")
		if !assigned {
			return nil, a.Refuse(msg.UsageBadSet(setting))
		}
		answers[normalKey(key)] = value
	}
	for _, key := range wizard.CommonKeys() {
		if flag := command.Flag(key.String()); flag.Changed {
			answers[key] = flag.Value.String()
		}
	}
	return answers, nil
}

func normalKey(name string) key.ID {
	return key.Named(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-"))
}

// readText reads a file, or standard input for "-".
func (a *app) readText(path string, limit int) (string, error) {
	source := a.Stdin
	if path != "-" {
		file, err := os.Open(a.Machine.UserPath(path))
		if err != nil {
			return "", a.Refuse(msg.UsageUnreadable(err.Error()))
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	switch {
	case err != nil:
		return "", a.Refuse(msg.UsageUnreadable(err.Error()))
	case len(data) > limit:
		return "", a.Refuse(msg.UsageTooLarge(strconv.Itoa(limit>>20), path))
	case strings.ContainsRune(string(data), 0):
		return "", a.Refuse(msg.UsageNotText(path))
	}
	return string(data), nil
}

var (
	// assignment is a line written as for --set, or with a Chinese keyboard's colon or a web page's space.
	assignment = regexp.MustCompile(`(?m)^([\w-]+)[ \t\pZ]*(?:[=：＝][ \t\pZ]*|:\pZ+)`)
	codeFence  = regexp.MustCompile("(?m)^```.*")
)

// parseAnswers reads YAML or JSON. Values stay as typed, so that 1.20 is not the number 1.2.
func (a *app) parseAnswers(text string) (content.Values, error) {
	var entries map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(assignment.ReplaceAllString(codeFence.ReplaceAllString(text, ""), "$1: ")), &entries); err != nil {
		return nil, err
	}
	answers := content.Values{}
	for name, node := range entries {
		key, values := normalKey(name), []string{node.Value}
		if node.Kind != yaml.ScalarNode {
			if err := node.Decode(&values); err != nil {
				return nil, err
			}
		}
		if _, repeated := answers[key]; repeated {
			return nil, a.Refuse(msg.UsageAnswerTwice(key.String()))
		}
		// "key:" with nothing after it is a template's line left blank.
		if node.ShortTag() != "!!null" {
			answers[key] = strings.Join(values, ",")
		}
	}
	return answers, nil
}
