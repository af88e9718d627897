package terminal

import "golang.org/x/sys/windows"

// systemLocale is the language of Windows' own menus, such as "zh-CN".
func systemLocale() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}
