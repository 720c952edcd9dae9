//! Making characters, their growth, and their checks outside a fight.
