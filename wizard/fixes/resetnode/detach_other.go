//go:build !linux

package resetnode

import "errors"

func detach(string, bool) error { return errors.ErrUnsupported }
