package match

// WeekReport is how a server's week went.
type WeekReport struct {
	Monday    Day
	League    Page
	Champions []Champion // at each size
	Players   int        // on any of the week's tables
	Role      RoleID
	Holders   []Champion // of the role
}
