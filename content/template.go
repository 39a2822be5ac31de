package content

import (
	"path"
	"strconv"
	"strings"
	"text/template"
)

// Render fills the template FEATURE/FILE. In it, quote makes a YAML or JSON
// string of any text, and shell one word of a command.
func Render[T any](c *Catalogue, name string, data T) (string, error) {
	parsed, err := template.New(path.Base(name)).Option("missingkey=error").
		Funcs(template.FuncMap{"quote": strconv.Quote, "shell": Quote, "join": strings.Join}).ParseFS(c.files, inFolder("templates", name))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, data)
	return text.String(), err
}

// Table reads the table FEATURE/FILE. Few runs need any one table, so Load leaves them alone.
func Table[T any](c *Catalogue, name string) (T, error) {
	return decodeFile[T](c.files, inFolder("tables", name))
}

func inFolder(folder, name string) string { return strings.Replace(name, "/", "/"+folder+"/", 1) }
