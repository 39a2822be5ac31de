// Package images checks that a registry holds every image of a list, under the names by which nodes ask for them.
package images

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
	"heeler/probes/machine"
)

// maxEntries is several times what the largest operator catalogue maps.
const maxEntries = 100_000

// entry is one image of a list.
type entry struct {
	Image registry.Reference
	// Source is set in a mapping.txt, whose Image is the copy.
	Source string
	copy   string
}

// line is the entry as the program that loads it wants it.
func (e entry) line(target registry.Address) string {
	if e.Source != "" {
		return e.Source + "=" + e.copy
	}
	// Rancher's script puts its registry before the whole line, docker.io included.
	image := e.Image
	if image.Host == registry.DockerHub || image.Host == target.Host {
		image.Host = ""
	}
	if e.Image.Host == target.Host {
		image.Repository = strings.TrimPrefix(image.Repository, target.Prefix+"/")
	}
	return image.String()
}

// readList reads a list of images or a mapping.txt. If any line is neither, it blocks the report and gives nil.
func readList(m machine.Machine, path string, report *probes.Report) []entry {
	text, err := m.ReadText(path)
	if err != nil {
		report.Block(probes.Unreadable(path, err))
		return nil
	}
	entries, fault := parseList(path, text)
	if entries == nil {
		report.Block(fault)
	}
	return entries
}

func parseList(path, text string) ([]entry, probes.Finding) {
	const quoted = 3
	fault := probes.Finding{Cause: cause.ImagesListInvalid, Object: probes.File(path), Values: content.Values{key.Path: path}}
	var entries []entry
	seen := map[entry]bool{}
	for i, line := range strings.Split(text, "\n") {
		more, ok := parseLine(line)
		if !ok {
			fault.Evidence = append(fault.Evidence, probes.Evidence{Subject: path, Line: i + 1, Text: content.Excerpt(line[:min(len(line), 1000)], 120, "...")})
		}
		for _, item := range more {
			if !seen[item] {
				seen[item], entries = true, append(entries, item)
			}
		}
		if len(entries) > maxEntries || len(fault.Evidence) == quoted {
			break
		}
	}
	switch {
	case fault.Evidence != nil:
	case len(entries) == 0:
		fault.Evidence = []probes.Evidence{{Subject: path, Note: msg.ImagesListEmpty}}
	case len(entries) > maxEntries:
		fault.Evidence = []probes.Evidence{{Subject: path, Note: msg.ImagesListTooLong(strconv.Itoa(maxEntries))}}
	default:
		return entries, fault
	}
	return nil, fault
}

// longestLine is several times a mapping with two digests.
const longestLine = 4096

// retyped undoes what a word processor or a Chinese input method does, beyond full-width letters.
var retyped = strings.NewReplacer("。", ".", "–", "-", "—", "-", "‐", "-", "−", "-", "docker://", "")

// parseLine takes IMAGE, SOURCE=COPY or SOURCE COPY...
func parseLine(line string) ([]entry, bool) {
	if len(line) > longestLine {
		return nil, false
	}
	line, _, _ = strings.Cut(retyped.Replace(norm.NFKC.String(content.Plain(line))), "#")
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(` ="'“”‘’`, r) })
	if len(words) == 0 {
		return nil, true
	}
	source, ok := registry.ParseReference(strings.TrimPrefix(words[0], "file://"))
	if len(words) == 1 {
		return []entry{{Image: source}}, ok && !strings.Contains(line, "=")
	}
	var entries []entry
	for _, word := range words[1:] {
		image, isImage := registry.ParseReference(word)
		if ok = ok && isImage && image.Host != "" && source.Tag+source.Digest != ""; image.Tag+image.Digest == "" {
			image.Tag = source.Tag
		}
		// A cluster asks its mirror by digest, whatever tag the copy was given.
		if source.Digest != "" {
			image.Tag, image.Digest = "", source.Digest
		}
		entries = append(entries, entry{image, words[0], word})
	}
	return entries, ok
}
