/**
 * Each script hands the words after `max` to `max complete words`, in a variable, where `ps` does not show a half-typed
 * message. It gets back `:files`, or lines of a value, a tab and a hint. Only the value is ever inserted.
 */
import type { InputOf } from "../../core/input/fields.ts";
import type { COMPLETE_INPUT } from "../areas/completion.ts";
import type { Invocation } from "../invocation.ts";

const bash = `# In ~/.bashrc: eval "$(max complete bash)"
_max() {
  local at word words= value hint by_name= hinted=() current=$2
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    [[ $word == = ]] || words+=$word$'\\x1f'
  done
  COMPREPLY=()
  while IFS=$'\\t' read -r value hint; do
    [[ $value == :files ]] && { compopt -o default 2>/dev/null; return; }
    [[ $value == "$current"* ]] || by_name=1
    COMPREPLY+=("$value")
    hinted+=("$value\${hint:+  ($hint)}")
  done < <(MAX_WORDS=$words$current max complete words 2>/dev/null)
  ((\${#COMPREPLY[@]} > 1)) || return 0
  if [[ $COMP_TYPE == 63 ]]; then
    # Bash is only listing, so a hint cannot reach the line.
    COMPREPLY=("\${hinted[@]}")
  elif [[ $by_name ]]; then
    # Keeps a typed name from turning into the digits that its matches share.
    COMPREPLY+=("")
  fi
}
complete -F _max max
`;

const zsh = `#compdef max
# In ~/.zshrc, after compinit: eval "$(max complete zsh)"
_max() {
  local value hint tab=$'\\t'
  local -a typed values hints
  typed=("\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}")
  MAX_WORDS=\${(pj:\\x1f:)typed} max complete words 2>/dev/null | while IFS=$tab read -r value hint; do
    values+=("$value")
    hints+=("$value\${hint:+  -- $hint}")
  done
  if [[ $values[1] == :files ]]; then
    compset -P '--*='
    _files
    return
  fi
  (($#values)) || return 1
  # A name's matches share no prefix with it, so they are offered in turn.
  (($#values > 1)) && [[ -n \${values:#$PREFIX*} ]] && compstate[insert]=menu
  compadd -U -V max -l -d hints -a values
}
if [[ $funcstack[1] == _max ]]; then _max "$@"; else compdef _max max; fi
`;

const fish = `# max complete fish > ~/.config/fish/completions/max.fish
function __max_offers
    set -l typed (commandline -opc) (commandline -ct)
    set -lx MAX_WORDS (string join -- \\x1f $typed[2..-1] | string collect)
    set -l offers (max complete words 2>/dev/null)
    if test "$offers[1]" = :files
        __fish_complete_path (commandline -ct | string replace -r -- '^--[^=]*=' '')
    else
        string join -- \\n $offers
    end
end
complete -c max -f -k -a '(__max_offers)'
`;

const powershell = `# In $PROFILE: max complete powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName max -ScriptBlock {
  param($current, $line, $cursor)
  $typed = @($line.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } |
    ForEach-Object { $_.Extent.Text }) + $current
  $encoding = [Console]::OutputEncoding
  try {
    [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
    $env:MAX_WORDS = $typed -join [char]31
    $offers = @(max complete words 2>$null)
  } finally {
    $env:MAX_WORDS = $null
    [Console]::OutputEncoding = $encoding
  }
  # With no result, PowerShell offers files.
  foreach ($offer in $offers -ne ':files') {
    $value, $hint = $offer.Split([char]9)
    $shown = "$value  $hint".Trim()
    [Management.Automation.CompletionResult]::new($value, $shown, 'ParameterValue', $shown)
  }
}
`;

export function printScript({ out }: Invocation, { shell }: InputOf<typeof COMPLETE_INPUT>): void {
  out.printVerbatim({ bash, zsh, fish, powershell }[shell]);
}
