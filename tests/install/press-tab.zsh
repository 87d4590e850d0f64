#!/usr/bin/env zsh
# press-tab.zsh SHARE SHELL LINE: types the line, a tab and Enter into that shell on a terminal,
# with the completions under SHARE. There `grundy` prints its arguments in brackets.
share=$1 shell=$2 line=$3
stand_in='grundy() { echo "[$*]" done; }'
case $shell in
  bash) start=(bash --norc) setup="source $share/bash-completion/completions/grundy; $stand_in" ;;
  zsh) start=(zsh -f) setup="fpath+=$share/zsh/site-functions; autoload compinit; compinit -uD; $stand_in" ;;
  fish)
    start=(fish --no-config --private)
    setup="source $share/fish/vendor_completions.d/grundy.fish; function grundy; echo \"[\$argv]\" done; end"
    ;;
esac

zmodload zsh/zpty
zpty terminal env HOME=$PWD TERM=dumb timeout --foreground --signal KILL 30 $start
zpty -w terminal "$setup; echo set'' up"
zpty -r -m terminal printed '*set up*'
zpty -w terminal "$line"$'\t'
zpty -r -m terminal printed '*] done*'
print -r -- $printed
