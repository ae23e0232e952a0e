function __render_words
    set -l current (commandline -ct)
    render completion words -- (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c render -f -n '__render_words | string length -q' -a '(__render_words)'
