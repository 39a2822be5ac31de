package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func testdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(data), "\n")
	return body
}

// anySecret has those that people choose, which nothing but their place gives away, and those that programs generate.
var anySecret = rapid.OneOf(
	rapid.StringMatching(`zq[a-z]{6,9}`),
	rapid.StringMatching(`[1-9][0-9]{7}`),
	rapid.StringMatching(`Zq[a-z]{3,6}[@!%^*_.+-][0-9]{2,4}`),
	rapid.StringMatching(`zq[0-9a-f]{30}`),
	rapid.StringMatching(`Zq[A-Za-z0-9]{8}[A-Za-z0-9/+]{29}x`),
)

func TestOnlyThePlantedSecretsOfAConfigurationAreMasked(t *testing.T) {
	spot := regexp.MustCompile("[§¶]")
	for _, section := range strings.Split(testdata(t, "configurations.txt"), "== ")[1:] {
		name, template, _ := strings.Cut(section, "\n")
		t.Run(name, func(t *testing.T) {
			for seed := range 60 {
				var secrets []string
				input := spot.ReplaceAllStringFunc(template, func(mark string) string {
					secret := anySecret.Example(seed*100 + len(secrets))
					if mark == "¶" {
						secret = base64.StdEncoding.EncodeToString([]byte(secret))
					}
					secrets = append(secrets, secret)
					return secret
				})
				got, want := strings.Split(text(input), "\n"), strings.Split(spot.ReplaceAllString(template, Mask), "\n")
				for i, line := range strings.Split(input, "\n") {
					if i >= len(got) || got[i] != want[i] {
						t.Errorf("%s\nbecomes\n%s", line, got[min(i, len(got)-1)])
					}
				}
				for form, wrapped := range map[string]string{
					"CRLF": strings.ReplaceAll(input, "\n", "\r\n"), "a JSON log": `{"log":` + strconv.Quote(input) + `}`, "a quotation": "    " + strings.ReplaceAll(input, "\n", "\n    "),
				} {
					output := text(wrapped)
					for _, secret := range secrets {
						if at := strings.Index(output, secret); at >= 0 {
							t.Errorf("in %s, survives: %s", form, output[max(0, at-50):at+len(secret)])
						}
					}
				}
				if t.Failed() {
					return
				}
			}
		})
	}
}

// secretName puts a secret word anywhere among others, in any style of name.
func secretName(t *rapid.T) string {
	words := strings.Fields(rapid.SampledFrom([]string{"", "db", "etcd s3", "smtp admin", "acme"}).Draw(t, "before") + " " +
		rapid.SampledFrom([]string{"password", "passwd", "pwd", "pass", "passphrase", "token", "secret", "secret key", "api key", "access key", "private key", "credential", "psk"}).Draw(t, "word") + " " +
		rapid.SampledFrom([]string{"", "value", "old", "2", "prod", "for backup", "b64"}).Draw(t, "after"))
	switch style := rapid.SampledFrom([]string{"-", "_", ".", "upper", "camel"}).Draw(t, "style"); style {
	case "upper":
		return strings.ToUpper(strings.Join(words, "_"))
	case "camel":
		for i := 1; i < len(words); i++ {
			words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
		}
		return strings.Join(words, "")
	default:
		return strings.Join(words, style)
	}
}

func TestAnySecretNameHidesItsValueInAnySyntax(t *testing.T) {
	plain := []string{"%s=%s", "run --%s %s --debug", "run --%s=%s", `%s = "%s"`, "<%[1]s>%[2]s</%[1]s>", `<a %s="%s"/>`, "a: {b: 1, %s: %s}", "https://a/?%s=%s&b=1"}
	seeded(func(r *rapid.T) {
		name, secret := secretName(r), anySecret.Draw(r, "secret")
		input := fmt.Sprintf(rapid.SampledFrom(plain).Draw(r, "form"), name, secret)
		if rapid.Bool().Draw(r, "encoded") {
			// Real encoders quote, escape and fold what is awkward.
			value := rapid.SampledFrom([]string{"%s", `a"b %s`, "it's %s", "a: #%s", "first\n%s\n", `\%s`, "{%s", strings.Repeat("long ", 30) + "%s"}).Draw(r, "value")
			value = fmt.Sprintf(value, secret)
			document := rapid.SampledFrom([]any{
				map[string]string{name: value}, map[string][]string{name: {"first", value}}, []string{"run", "--" + name, value},
				[]map[string]string{{"name": name, "value": value}}, []struct{ Value, Name string }{{value, name}},
			}).Draw(r, "document")
			encode := rapid.SampledFrom([]func(any) ([]byte, error){yaml.Marshal, json.Marshal, func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "  ") }}).Draw(r, "syntax")
			data, _ := encode(map[string]any{"spec": document})
			input = string(data)
		}
		for range rapid.IntRange(0, 2).Draw(r, "escapes") {
			input = "msg=" + strconv.Quote(input)
		}
		if output := text(input); strings.Contains(output, secret[len(secret)-6:]) {
			t.Fatalf("%q survives in:\n%s", secret, output)
		}
	})
}

func TestGeneratedStringsAreMaskedWithoutALabel(t *testing.T) {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	both := letters + strings.ToUpper(letters) + digits
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range []struct {
		alphabet string
		length   int
	}{{both, 20}, {both, 32}, {both + "+/", 40}, {both + "-_", 43}, {letters + digits, 32}, {strings.ToUpper(letters) + digits, 24}, {digits + "abcdef", 32}} {
		const tries = 2000
		missed := 0
		for range tries {
			secret := make([]byte, kind.length)
			for i := range secret {
				secret[i] = kind.alphabet[random.IntN(len(kind.alphabet))]
			}
			// A few characters at one end may pass for a word.
			if output := Secrets("then I tried " + string(secret) + " again"); len(output) > len("then I tried "+Mask+" again")+8 {
				missed++
			}
		}
		if t.Logf("%d of %d characters: %d of %d missed", kind.length, len(kind.alphabet), missed, tries); missed > tries/200 {
			t.Fail()
		}
	}
}

func TestOrdinaryLogsStayAsTheyAre(t *testing.T) {
	for line := range strings.Lines(testdata(t, "harmless.txt")) {
		if got := text(line); got != line {
			t.Errorf("changed\n%sto\n%s", line, got)
		}
	}
}
