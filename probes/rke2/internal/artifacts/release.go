package artifacts

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"io"
	"path"

	"heeler/probes/machine"
)

// ReleaseOf reads the release out of a program without running it. It is empty if none is found.
func (n Names) ReleaseOf(m machine.Machine, program string) string {
	return n.releaseAt(m, program, "")
}

// releaseAt takes a member if the program comes in a tarball.
func (n Names) releaseAt(m machine.Machine, download, member string) string {
	file, err := m.Open(download)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	if member == "" {
		return n.releaseIn(file)
	}
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return ""
	}
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if err != nil {
			return ""
		}
		if path.Clean(header.Name) == member {
			return n.releaseIn(archive)
		}
	}
}

func (n Names) releaseIn(program io.Reader) string {
	const window, overlap = 1 << 20, 256
	for reader := bufio.NewReaderSize(program, window); ; _, _ = reader.Discard(window - overlap) {
		part, err := reader.Peek(window)
		if match := n.Release.FindSubmatch(part); match != nil {
			return string(match[1]) + "+" + string(match[2])
		}
		if err != nil {
			return ""
		}
	}
}
