# bash completion for fallterm

_fallterm() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
    case $option in
    -i | --integrator) choices='euler symplectic taylor verlet velocity-verlet rk4' ;;
    --seed) choices='random' ;;
    --glyphs) choices='ascii braille blocks pixels' ;;
    --print) choices='trace energy impacts prediction comparison frame cast scene svg video planks measures forces' ;;
    -[rgbft] | --rate | --gravity | --bounce | --friction | --drag | --fps | --speed | \
        --set | --baud | --ball | --aspect | --time | --every | --size) return ;;
    *)
        if [[ $word == -* ]]; then
            choices='--integrator --rate --gravity --bounce --friction --drag --seed --set --fps
                --speed --baud --paused --compare --equal-cost --ball --glyphs --aspect --no-mouse
                --no-color --loop --watch --no-status --screensaver --time --print --every --size
                --list --help --version'
        else
            choices='planks marbles classic elastic spring orbit slingshot cradle pendulum chaos bridge cloth eight race pi galton gas blank pit puzzle projectile incline atwood loop collide resonance beats wave kepler piston brownian jelly'
            # Only here, or a word that is also the name of a folder would gain a slash.
            compopt -o filenames 2>/dev/null
            local file
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
        fi
        ;;
    esac
    COMPREPLY+=($(compgen -W "$choices" -- "$word"))
}

# bash 3 has no compopt, and needs file names quoted more than it needs words left alone.
if type compopt >/dev/null 2>&1; then
    complete -F _fallterm fallterm
else
    complete -o filenames -F _fallterm fallterm
fi
