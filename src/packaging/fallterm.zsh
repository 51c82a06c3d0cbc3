#compdef fallterm

_arguments -s -S \
    {-i+,--integrator=}'[how to take a step]:name:(euler symplectic taylor verlet velocity-verlet rk4)' \
    {-r+,--rate=}'[physics steps per simulated second]:hz:' \
    {-g+,--gravity=}'[downward, in m/s^2]:g:' \
    {-b+,--bounce=}'[restitution, 0 to 1]:e:' \
    '--friction=[coefficient of friction]:mu:' \
    '--drag=[linear drag, in 1/s]:k:' \
    '--seed=[for composed scenes and scattering]:number, or:(random)' \
    '*--set=[a param or a key of the world]:name=value:' \
    {-f+,--fps=}'[most frames drawn per second]:n:' \
    '--baud=[bits per second of a slow link]:n:' \
    '--speed=[simulated seconds per real second]:x:' \
    {-p,--paused}'[start paused]' \
    {-c,--compare}'[start with all the integrators side by side]' \
    '--equal-cost[compare at equal force evaluations a second]' \
    '--ball=[the ball to read out or print]:number or name:' \
    '--glyphs=[what to draw with]:kind:(ascii braille blocks pixels)' \
    '--aspect=[height over width of a character cell]:x:' \
    '--no-mouse[leave the mouse to the terminal]' \
    '--no-color[use no colour, as NO_COLOR does]' \
    '--loop[start again once everything is at rest]' \
    '--watch[start again whenever the file changes]' \
    '--no-status[hide the status line]' \
    {-s,--screensaver}'[tour all scenes, or those named, until any key]' \
    {-t+,--time=}'[exit after this simulated time]:seconds:' \
    '--print=[use no terminal, and print this]:what:(trace energy impacts prediction comparison frame cast scene svg video planks measures forces)' \
    '--every=[between the rows of a table]:seconds:' \
    '--size=[to print, or to compose a scene for]:colsxrows:' \
    {-l,--list}'[list the built-in scenes]' \
    {-h,--help}'[show this help]' \
    {-V,--version}'[show the version]' \
    '*:scene:{_alternative "scenes:built-in scene:(planks marbles classic elastic spring orbit slingshot cradle pendulum chaos bridge cloth eight race pi galton gas blank pit puzzle projectile incline atwood loop collide resonance beats wave kepler piston brownian jelly)" "files:scene file:_files"}'
